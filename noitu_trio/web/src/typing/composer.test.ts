import { beforeEach, expect, test, vi } from "vitest";
import { type Box, Composer } from "./composer";

let box: Box;
let composer: Composer;
let sent: string[];

beforeEach(() => {
  vi.useFakeTimers();
  sent = [];
  box = { value: "sinh viê", commit() {} };
  composer = new Composer(box, (text) => sent.push(text) > 0);
  composer.compositionStarted();
});

const STEPS = {
  enter: () => composer.enter(),
  composingEnter: () => composer.enter(true),
  tap: () => composer.tap(),
  end: () => composer.compositionEnded(),
  write: () => Object.assign(box, { value: "sinh viên" }),
  wait: () => vi.runAllTimers(),
};

test.each([
  "write end enter",
  "write end enter enter",
  "composingEnter write end",
  "composingEnter end write",
  "composingEnter write end enter",
  "composingEnter write end wait enter",
  "write composingEnter",
  "write composingEnter wait write end",
  "tap write end",
  "tap tap write end",
  "write end tap",
])("%s sends the whole word once, and leaves the box empty", (story) => {
  for (const step of `${story} wait`.split(" ")) STEPS[step as keyof typeof STEPS]();
  expect([sent, box.value]).toEqual([["sinh viên"], ""]);
});

test("a composition that ends with no Enter sends nothing", () => {
  composer.compositionEnded();
  vi.runAllTimers();
  expect([sent, box.value]).toEqual([[], "sinh viê"]);
});

test("text that is not taken stays", () => {
  new Composer(box, () => false).enter();
  expect(box.value).toBe("sinh viê");
});

test("a refused word is not put back over new typing", () => {
  composer.restore("sinh vien");
  expect(box.value).toBe("sinh viê");
});
