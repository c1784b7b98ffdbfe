import { defineConfig } from "vite";

export default defineConfig({
  build: {
    // Chat apps embed the phone's own browser, which may be years old.
    target: ["chrome90", "safari15", "firefox100"],
    // The Content-Security-Policy allows no inlined font.
    assetsInlineLimit: 0,
    modulePreload: false,
    license: { fileName: "licenses.txt" },
  },
  server: {
    proxy: {
      "/ws": { target: "ws://127.0.0.1:8080", ws: true },
      "/api": "http://127.0.0.1:8080",
    },
  },
});
