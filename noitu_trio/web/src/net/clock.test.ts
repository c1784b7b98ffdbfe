import { beforeEach, expect, test, vi } from "vitest";
import { ServerClock } from "./clock";

const EPOCH_MS = 1_800_000_000_000;
const serverNow = () => EPOCH_MS + performance.now();
let clock: ServerClock;

function ping(upMs: number, downMs: number, sleptMs = 0): number {
  const sentMs = performance.now();
  vi.advanceTimersByTime(upMs);
  const stampMs = serverNow() + sleptMs;
  vi.advanceTimersByTime(downMs);
  return clock.measure(sentMs, stampMs);
}

beforeEach(() => {
  vi.useFakeTimers();
  clock = new ServerClock();
});

test("it counts down on the server's time, whatever the device's date does", () => {
  expect(ping(40, 40)).toBe(80);
  vi.setSystemTime(Date.now() + 300_000);
  expect(clock.until(serverNow() + 30_000)).toBe(30_000);
});

test("it stops at zero", () => {
  ping(1, 1);
  expect(clock.until(serverNow() - 1)).toBe(0);
});

test("a slow, lopsided ping does not outvote a quick one", () => {
  ping(10, 10);
  ping(10, 3000);
  expect(clock.until(serverNow() + 5000)).toBe(5000);
});

test("after the device slept, one ping outvotes quicker ones from before", () => {
  ping(1, 1);
  ping(100, 100, 20_000);
  expect(clock.until(serverNow() + 30_000)).toBe(10_000);
});
