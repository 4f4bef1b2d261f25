// The files that a student takes out of the app or brings into it. Each function resolves to a message for her.
import { saveFile } from "../../ui/save-file";
import { course } from "../course";
import { resumeExam } from "../exam/sitting";
import { t } from "../messages";
import { preferences, setPreferences } from "../preferences";
import { reopenSchedule } from "../schedule";
import { createBackup, mergeBackup } from "../storage/backup";
import { type Backup, parseBackup } from "../storage/backup-format";
import { disputeLines } from "../storage/disputes";
import { tellOtherTabs } from "../storage/tabs";

export interface Outcome {
  text: string;
  failed?: boolean;
}

function fileName(ending: string): string {
  const title = course.bank.title.toLowerCase().replace(/[^\p{L}\p{M}\p{N}]+/gu, "-");
  return `${title}-${new Date().toISOString().slice(0, 10)}-${ending}`;
}

export async function downloadBackup(): Promise<Outcome> {
  const backup = await createBackup(course.bank.title, preferences.value.exam_date);
  saveFile(fileName("backup.json"), "application/json", JSON.stringify(backup));
  return { text: t("backup.saved", { count: backup.attempts.length }) };
}

function isOfThisCourse({ title, attempts }: Backup): boolean {
  return title === course.bank.title || attempts.some((attempt) => course.questions.has(attempt.question_id));
}

export async function restoreBackup(file: File): Promise<Outcome> {
  const backup = parseBackup(await file.text().catch(() => ""));
  if (typeof backup === "string") return { text: t(`backup.${backup}`), failed: true };
  if (!isOfThisCourse(backup)) return { text: t("backup.otherCourse", { title: backup.title }), failed: true };
  const count = await mergeBackup(backup);
  if (count === undefined) return { text: t("backup.notStored"), failed: true };
  setPreferences({ exam_date: preferences.value.exam_date ?? backup.exam_date });
  await Promise.all([reopenSchedule(), resumeExam()]);
  tellOtherTabs({ type: "restored" });
  return { text: t("backup.restored", { count }) };
}

export async function downloadDisputes(): Promise<Outcome> {
  const lines = await disputeLines();
  if (lines.length === 0) return { text: t("disputes.none") };
  saveFile(fileName("disputes.jsonl"), "application/jsonl", lines.join(""));
  return { text: t("disputes.saved", { count: lines.length }) };
}
