import { type DBSchema, type IDBPDatabase, openDB } from "idb";

/** Of a stored course. A studio leaves alone the courses that a later one wrote. */
export const FORMAT = 1;

/** What the start screen lists. */
export interface Listing {
  format: number;
  id: string;
  title: string;
  questions: number;
  changed_at: number;
}

/** A course is stored in named parts, so that a keystroke rewrites little. Writing `undefined` removes one. */
export type Parts = Map<string, unknown>;

export interface StoredCourse {
  listing: Listing;
  parts: Parts;
}

interface Schema extends DBSchema {
  courses: { key: string; value: Listing };
  parts: { key: [course: string, name: string]; value: { course: string; name: string; value: unknown } };
}

let connection: Promise<IDBPDatabase<Schema>> | undefined;

async function database(): Promise<IDBPDatabase<Schema>> {
  const forget = (): void => {
    connection = undefined;
  };
  connection ??= openDB<Schema>("rehearse-studio", 1, {
    upgrade(created): void {
      created.createObjectStore("courses", { keyPath: "id" });
      created.createObjectStore("parts", { keyPath: ["course", "name"] });
    },
    blocking(): void {
      void connection?.then((open) => open.close());
      forget();
    },
    terminated: forget,
  });
  connection.catch(forget);
  return connection;
}

/** An array sorts after every string. */
const partsOf = (id: string): IDBKeyRange => IDBKeyRange.bound([id], [id, []]);

export async function readListings(): Promise<Listing[]> {
  return (await database()).getAll("courses");
}

export async function readCourse(id: string): Promise<StoredCourse | undefined> {
  const reading = (await database()).transaction(["courses", "parts"]);
  const [listing, parts] = await Promise.all([
    reading.objectStore("courses").get(id),
    reading.objectStore("parts").getAll(partsOf(id)),
  ]);
  return listing && { listing, parts: new Map(parts.map(({ name, value }) => [name, value])) };
}

/** Writes all of the given parts or none. */
export async function writeCourse({ listing, parts }: StoredCourse): Promise<void> {
  const writing = (await database()).transaction(["courses", "parts"], "readwrite");
  const [course, store] = [listing.id, writing.objectStore("parts")];
  const requests = [...parts].map(([name, value]) =>
    value === undefined ? store.delete([course, name]) : store.put({ course, name, value }),
  );
  const listed = writing.objectStore("courses").put(listing);
  // Otherwise the browser waits for this page before it commits, and a reload would abort the write.
  writing.commit();
  await Promise.all([writing.done, listed, ...requests]);
}

export async function eraseCourse(id: string): Promise<void> {
  const erasing = (await database()).transaction(["courses", "parts"], "readwrite");
  await Promise.all([
    erasing.done,
    erasing.objectStore("courses").delete(id),
    erasing.objectStore("parts").delete(partsOf(id)),
  ]);
}
