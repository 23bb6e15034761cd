import assert from "node:assert/strict";
import { test } from "node:test";

import { boardBackground, chooseLooks } from "../../static/art/index.js";
import { tintDistance } from "../../static/art/palette.js";

/** @typedef {import("../../static/art/index.js").SpriteType} SpriteType */
/** @typedef {import("../../static/art/index.js").Look} Look */

/** @type {(name: string, fields?: Partial<SpriteType>) => SpriteType} */
function type(name, fields = {}) {
  return {
    name,
    ancestors: [],
    sprite_class: "Immovable",
    category: "static",
    image: "",
    color: "",
    shrink: 1,
    hidden: false,
    invisible: false,
    leaf: true,
    collides: true,
    ...fields,
  };
}

/** @type {(name: string, fields?: Partial<SpriteType>) => Look} */
const lookOf = (name, fields) => chooseLooks([type(name, fields)])[0];

/** @type {Partial<SpriteType>} */
const AVATAR = { category: "avatar", sprite_class: "ShootAvatar" };
/** @type {Partial<SpriteType>} */
const NPC = { category: "npc", sprite_class: "RandomNPC" };

test("hints are found in camel case, compounds, plurals and numbered names", () => {
  const expected = {
    fastRtruck: "truck",
    sharkhole: "hole",
    redkey: "key",
    bomb_3: "bomb",
    BIG_SPIDERS: "spider",
    doorclosed: "door",
  };
  for (const [name, motif] of Object.entries(expected)) assert.equal(lookOf(name).motif, motif);
});

test("a word inside another word is no hint", () => {
  for (const name of ["scatter", "battery", "start", "carpet", "constructor"]) {
    assert.equal(lookOf(name, NPC).motif, lookOf("xyz", NPC).motif, name);
  }
});

test("the name goes before the image, the image before ancestors, and role words last", () => {
  assert.equal(lookOf("butterfly", { image: "set/bat1" }).motif, "butterfly");
  assert.equal(lookOf("quick", { image: "set/bat1.png", ancestors: ["wolf"] }).motif, "bat");
  assert.equal(lookOf("quick", { ancestors: ["wolf"] }).motif, "wolf");
  assert.equal(lookOf("monsterQuick", { image: "set/bat1" }).motif, "bat");
  assert.equal(lookOf("goal").motif, "flag");
});

test("floors are backdrops, and what moves or matters is not", () => {
  assert.ok(lookOf("background").backdrop);
  assert.ok(lookOf("xyz", { image: "set/backBlack" }).backdrop);
  assert.ok(lookOf("xyz", { hidden: true, collides: false }).backdrop);
  assert.ok(!lookOf("xyz", { collides: false }).backdrop);
  assert.ok(!lookOf("ground").backdrop);
  assert.ok(!lookOf("grass", NPC).backdrop);
});

test("only avatars get the token, whatever they are called", () => {
  const looks = chooseLooks([type("onGround", AVATAR), type("wall", AVATAR), type("hero", NPC)]);
  assert.deepEqual(
    looks.map((look) => look.avatar),
    [true, true, false],
  );
  assert.ok(looks.every((look) => !look.backdrop));
});

test("an avatar with a key carries it, and one without is no key", () => {
  const [without, withKey] = chooseLooks([type("nokey", AVATAR), type("withkey", AVATAR)]);
  assert.deepEqual([without.motif, without.carries], ["hero", null]);
  assert.deepEqual([withKey.motif, withKey.carries], ["hero", "key"]);
});

test("layers run from the floor up to the avatar", () => {
  const looks = chooseLooks([
    ...["floor", "road", "water", "wall", "log", "key"].map((name) => type(name)),
    type("bat", NPC),
    type("sword", { category: "from_avatar" }),
    type("avatar", AVATAR),
  ]);
  for (let index = 1; index < looks.length; index++) {
    assert.ok(looks[index - 1].layer < looks[index].layer, looks[index].motif);
  }
});

test("types with one hint all differ by mark, and by tint while tints last", () => {
  for (const name of ["ghost", "wall", "floor"]) {
    const types = Array.from({ length: 40 }, (_, n) => type(`${name}${n}`, { color: "RED" }));
    const looks = chooseLooks(types);
    assert.equal(new Set(looks.map((look) => look.variant)).size, 40);
    assert.equal(new Set(looks.slice(0, 12).map((look) => look.tint)).size, 12);
  }
});

test("colours that are too close are moved apart", () => {
  const [a, b] = chooseLooks([type("gem1", { color: "GOLD" }), type("gem2", { color: "ORANGE" })]);
  assert.ok(tintDistance(a.tint, b.tint) > tintDistance("yellow", "orange"));
});

test("a colour in the name is kept, before color= and before other types' wishes", () => {
  const looks = chooseLooks([type("key2", { color: "RED" }), type("redKey", { color: "BLUE" })]);
  assert.equal(looks[1].tint, "red");
  assert.equal(lookOf("gem", { color: "LIGHTGREEN" }).tint, "lime");
  assert.equal(lookOf("gem", { color: "RANDOM" }).tint, lookOf("gem").tint);
});

test("leaves pick before groups, and types without hints get unused glyphs", () => {
  const [group, leaf] = chooseLooks([type("alien", { leaf: false }), type("alien2")]);
  assert.deepEqual([leaf.variant, group.variant], [0, 1]);
  const looks = chooseLooks([type("foo", NPC), type("bar", NPC), type("ogre", NPC)]);
  assert.equal(new Set(looks.map((look) => look.motif)).size, 3);
});

test("choosing is repeatable and leaves its input alone", () => {
  const types = [type("group", { leaf: false }), type("", { invisible: true }), type("bat", NPC)];
  const before = structuredClone(types);
  assert.deepEqual(chooseLooks(types), chooseLooks(types));
  assert.deepEqual(types, before);
  assert.ok(chooseLooks(types)[1].faint);
  assert.deepEqual(chooseLooks([]), []);
});

test("each theme has its own board colour", () => {
  assert.notEqual(boardBackground("light"), boardBackground("dark"));
});

test("a type that flees is drawn afraid beside one like it that hunts, and keeps its colour", () => {
  const fleeing = { ...NPC, sprite_class: "Fleeing" };
  const looks = chooseLooks([
    type("redWolf", NPC),
    type("redWolfB", fleeing),
    type("blueWolf", NPC),
    type("blueWolfB", fleeing),
    type("sheep", fleeing),
  ]);
  assert.deepEqual(
    looks.map(({ afraid }) => afraid),
    [false, true, false, true, false],
  );
  assert.deepEqual(
    looks.slice(0, 4).map(({ tint }) => tint),
    ["red", "red", "blue", "blue"],
  );
});
