import type { Course } from "../../engine/types";
import { MODEL_URL, studio } from "../engine";
import { t } from "../messages";

/** The bytes of what a site is made of. */
export interface Sizes {
  /** The languages found in the course. */
  detected: string[];
  packs: Record<string, number>;
  grader: number;
  course: number;
}

/** Every site carries this pack, since the others build on it. */
export const BASE_LANGUAGE = "en";

/** Roughly: a device takes only the code for its own processor or GPU. */
const APP_BYTES = 2_000_000;

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

async function graderBytes(): Promise<number> {
  const response = await fetch(`${MODEL_URL}manifest.json`);
  if (!response.ok) throw new Error(t("checkConnection"));
  const { core, layers }: { core: { bytes: number }; layers: { bytes: number }[] } = await response.json();
  return sum([core, ...layers].map(({ bytes }) => bytes));
}

export async function measureSite(course: Course): Promise<Sizes> {
  const engine = await studio();
  const [bank, packs, grader] = await Promise.all([
    engine.bank({ ...course, media: {} }),
    engine.packs(MODEL_URL),
    graderBytes(),
  ]);
  const pictures = sum(Object.values(course.media).map(({ length }) => length));
  return { detected: bank.languages, packs, grader, course: JSON.stringify(bank).length + pictures };
}

export function downloadBytes({ packs, grader, course }: Sizes, languages: string[]): number {
  return (
    APP_BYTES +
    grader +
    course +
    sum([...new Set([BASE_LANGUAGE, ...languages])].map((language) => packs[language] ?? 0))
  );
}
