import { create } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { error, heard } from "../testing/fakes";
import { HallPlayerSchema } from "../wire";
import { MAX_BLOCKED, Presence } from "./presence";

const profile = (key = "") => heard({ case: "profileState", value: { look: {}, key } });

function withProfile() {
  const presence = new Presence(() => {});
  presence.heard(profile("mine"));
  return presence;
}

test("a new socket is told the profile first, then the rest", () => {
  const presence = withProfile();
  presence.watchHall(2);
  presence.setListed(true);
  presence.block(create(HallPlayerSchema, { id: "brief", look: { profileId: "lasting" } }));
  expect(presence.requests().map(({ value }) => value)).toEqual([
    { key: "mine" },
    { ids: ["lasting"] },
    { listed: true },
    { page: 2 },
  ]);
});

test.each([
  [profile(), "other"],
  [heard(error("unknown_profile")), "mine"],
])("a key on trial replaces ours only if it works", (answer, kept) => {
  const presence = withProfile();
  presence.tryKey("other");
  presence.heard(answer);
  expect(presence.key).toBe(kept);
});

test.each([heard(error("unknown_profile")), heard({ case: "profileState", value: {} })])(
  "the key of a deleted profile is forgotten",
  (answer) => {
    const presence = withProfile();
    presence.heard(answer);
    expect(presence.requests()).toEqual([]);
  },
);

test("the oldest block makes way for a new one", () => {
  const presence = withProfile();
  for (let id = 0; id <= MAX_BLOCKED; id++)
    presence.block(create(HallPlayerSchema, { id: `${id}` }));
  expect([presence.blocked.length, presence.blocked[0]?.id]).toEqual([MAX_BLOCKED, "1"]);
});
