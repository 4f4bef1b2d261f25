import { defineConfig } from "vite";
import app from "../vite.config.ts";

// Built as the student's app is, but without its service worker.
export default defineConfig({ ...app, plugins: [] });
