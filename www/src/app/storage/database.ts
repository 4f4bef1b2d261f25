import { type Signal, signal } from "@preact/signals";
import { type DBSchema, deleteDB, type IDBPDatabase, type IDBPTransaction, openDB, type StoreNames } from "idb";
import type { History } from "../../engine";
import { COURSE_KEY } from "../course-key";
import { type Attempt, type Draft, type Exam, FORMAT } from "./records";

interface Schema extends DBSchema {
  attempts: { key: string; value: Attempt; indexes: { question: string } };
  /** The attempts' reviews once more, per question: start-up reads these and never the attempts. */
  histories: { key: string; value: History };
  drafts: { key: [tab: string, questionId: string]; value: Draft };
  exams: { key: string; value: Exam };
}

export type Database = IDBPDatabase<Schema>;
export type Transaction = IDBPTransaction<Schema, StoreNames<Schema>[], "readwrite">;

export const storageProblem: Signal<"full" | "unavailable" | "newer" | undefined> = signal();

let connection: Promise<Database> | undefined;
let closed = false;

async function connect(): Promise<Database> {
  return openDB<Schema>(COURSE_KEY, FORMAT, {
    upgrade(database): void {
      database.createObjectStore("attempts", { keyPath: "id" }).createIndex("question", "question_id");
      database.createObjectStore("histories", { keyPath: "question_id" });
      database.createObjectStore("drafts", { keyPath: ["tab", "question_id"] });
      database.createObjectStore("exams", { keyPath: "id" });
    },
    // Another tab wants to upgrade or delete the database.
    blocking: () => void closeDatabase(),
    terminated(): void {
      connection = undefined;
    },
  });
}

function report(error: unknown): void {
  const name = error instanceof DOMException ? error.name : "";
  if (name === "QuotaExceededError") storageProblem.value = "full";
  else storageProblem.value = name === "VersionError" || closed ? "newer" : "unavailable";
}

/** Runs `work`. If storage fails, the student is told and this gives `undefined`: practice goes on. */
export async function withDatabase<Result>(work: (database: Database) => Promise<Result>): Promise<Result | undefined> {
  try {
    if (closed) throw new Error("The database is closed");
    connection ??= connect();
    return await work(await connection);
  } catch (error) {
    report(error);
    // Safari drops connections of pages in the background; the next call makes a new one.
    if (error instanceof DOMException && error.name === "InvalidStateError") connection = undefined;
    return undefined;
  }
}

/** Writes all or nothing, and says whether it did. "strict" waits for the disk, which is too slow for keystrokes. */
export async function write(
  durability: "strict" | "relaxed",
  work: (transaction: Transaction) => Promise<unknown>,
): Promise<boolean> {
  const written = await withDatabase(async (database) => {
    const transaction = database.transaction([...database.objectStoreNames], "readwrite", { durability });
    try {
      await Promise.all([transaction.done, (async () => work(transaction))()]);
      return true;
    } catch (error) {
      try {
        transaction.abort();
      } catch {
        // The failure has already ended it.
      }
      throw transaction.error ?? error;
    }
  });
  return written ?? false;
}

export async function closeDatabase(): Promise<void> {
  closed = true;
  (await connection?.catch(() => undefined))?.close();
}

export async function deleteDatabase(): Promise<void> {
  const opened = await connection?.catch(() => undefined);
  await closeDatabase();
  if (opened || storageProblem.value !== "unavailable") await deleteDB(COURSE_KEY);
}
