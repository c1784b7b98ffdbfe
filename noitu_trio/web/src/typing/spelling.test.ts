import { expect, test } from "vitest";
import { wasCorrected } from "./spelling";

test.each([
  ["hoà bình", "hòa bình"],
  ["HOÀ Bình".normalize("NFD"), "hòa bình"],
  ["con ngừơi", "con người"],
  ["kinh te\u0301\u0302", "kinh tế"],
  ["Học sinh.", "học sinh"],
  ["ô-tô", "ô tô"],
])("%s is no correction of %s", (typed, word) => expect(wasCorrected(typed, word)).toBe(false));

test.each([
  ["lí do", "lý do"],
  ["bánh mỳ", "bánh mì"],
])("%s was corrected to %s", (typed, word) => expect(wasCorrected(typed, word)).toBe(true));
