import { defineConfig } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

export default defineConfig({
  plugins: [viteSingleFile()],
  build: {
    target: ["chrome111", "firefox121", "safari16.4"],
    modulePreload: false,
    reportCompressedSize: false,
    rolldownOptions: { input: "standings.html" },
  },
});
