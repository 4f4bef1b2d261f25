import { spawnSync } from "node:child_process";
import { dirname } from "node:path";

export const ROOT: string = dirname(import.meta.dirname);

export interface Options {
  env?: Record<string, string>;
}

/** Runs a program in the project's root, and ends this one if it fails. */
export function run(command: string, args: string[], { env }: Options = {}): void {
  console.error(`$ ${command} ${args.join(" ")}`);
  const { status, error } = spawnSync(command, args, { cwd: ROOT, stdio: "inherit", env: { ...process.env, ...env } });
  if (error) console.error(`cannot run ${command}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/** What a program prints, or undefined if it is missing or fails. */
export function output(command: string, args: string[]): string | undefined {
  const { status, stdout } = spawnSync(command, args, { cwd: ROOT, encoding: "utf8", timeout: 600_000 });
  return status === 0 ? stdout.trim() : undefined;
}
