// The game of the files beside this one. It puts data in every component and singleton that came
// with format 2. Never change its rules or its map: the files cannot be made again.
import * as q from "@quadrille/core";
import { drawMaps } from "@quadrille/core/maps";
import { levels } from "../../support/files/maps.ts";

export const [town] = await levels({
  "town.tmx": `<map orientation="orthogonal" width="6" height="4" tilewidth="4" tileheight="4">
    <tileset firstgid="1" name="town" tilewidth="4" tileheight="4"><image source="tiles.png"/></tileset>
    <layer name="Floor"><data encoding="csv">
      1,1,1,1,1,1, 1,2147483650,1,1,1,1, 1,1,1,1,1,1, 0,0,0,0,0,0
    </data></layer>
    <layer name="Walls"><data encoding="csv">
      0,0,0,0,0,3, 0,0,0,0,0,3, 0,0,0,0,0,0, 3,3,3,3,3,3
    </data></layer>
    <objectgroup name="Things">
      <object id="1" type="hero" x="4" y="4" width="4" height="4"/>
      <object id="2" gid="4" x="12" y="4" width="4" height="4"/>
    </objectgroup>
  </map>`,
});

export const Hero = q.defineComponent("Hero"), Diver = q.defineComponent("Diver");
export const Grain = q.defineComponent("Grain", { size: "u16" });
export const Pools = q.defineGrid("Pools", [".", "~"]);
export const Light = q.defineSingleton("Light", { level: "f64" });

const hero = [
  Hero(),
  q.Velocity.of(0.05, 0.02),
  q.Body({ width: 0.5, height: 0.5, response: "slide" }),
  q.BodyShape({ offsetX: 0.25, offsetY: 0.5 }),
  q.CornerSlide({ nudge: 0.25 }),
  q.Sprite("hero"),
  q.SmoothCamera({ lag: 4 }),
];

function fillCave(world: q.World) {
  const rock = q.tileLayers(world).add("rock", { x: -2, width: 42 });
  rock.fill({ x: -2, y: 11, width: 42, height: 1 }, 1).put({ x: 33, y: 5 }, 70_000);
  rock.put({ x: 3, y: 8 }, 2).put({ x: 5, y: 10 }, 3 + q.TILE_FLIP.x + q.TILE_FLIP.diagonal);
  const boxes = { 3: [{ x: 0, y: 0.5, width: 1, height: 0.5 }] };
  q.setSolid(world, "rock", { solid: [1], oneWay: [2], boxes });
  Pools(world).load("..~\n...");
  q.setSolid(world, Pools, { solid: ["~"], layer: 2 });

  const lift = q.Body({ width: 3, height: 0.5, oneWay: true });
  const falling = [q.Velocity.of(0, 0.02), q.Body({ response: "slide" })];
  world.spawn(q.Position.at(10, 6), q.Velocity.of(0.02, 0), lift, q.Carrier({ maxStep: 2 }));
  world.spawn(q.Position.at(10, 5), ...falling);
  world.spawn(q.Position.at(12, 5), ...falling, Diver());
  for (const weight of [1, 3]) {
    world.spawn(q.Position.at(20, 3), ...q.centeredCircle(q.Body, 1), q.Separable({ weight }));
  }
  world.spawn(q.Position.at(20, 3), ...q.centeredCircle(q.Trigger, 2));
  world.spawn(q.Position.at(38, 2), q.GridMover({ speed: 0.25, wanted: "right" }));
  // So many different values are saved as bytes.
  for (let i = 0; i < 1100; i++) world.spawn(Grain({ size: i }));
}

export const rooms = q.defineRooms({
  town: { level: town, place: { solid: "Walls", objects: { hero }, spawnDecor: true } },
  cave: { field: { width: 40, height: 12, wrap: ["left", "right"] }, setup: fillCave },
}, { hero: Hero, fade: 6 });

function dress(world: q.World) {
  const wearer = world.only(Hero);
  const lamp = world.spawn(q.Sprite("coin"), q.SpriteDepth({ z: -2 }));
  q.attach(world, lamp, wearer, { x: 1, angle: 0.5, turnsSprite: true });
  world.add(lamp, q.SpriteEffect({ blend: "add", flashColor: 0xff8000 }));
  world.set(q.YSort, { layers: [0, 3] });
  q.tween(world, lamp, q.SpriteEffect, { flash: 1 }, { ticks: 64 });
  q.tween(world, Light, { level: 8 }, { ticks: 16, ease: "inQuad", yoyo: true, repeat: Infinity });
  q.animateClip(world, wearer, { name: "hero", durations: [100, 200, 300], plays: 3 });
}

function story(world: q.World) {
  if (world.tick === 2) dress(world);
  if (world.tick === 8) {
    const down = { id: "down", label: "Go down", description: "It is dark", icon: "coin" };
    const items = ["Stay", { label: "Fly", disabled: true }, down];
    q.openMenu(world, { name: "well", title: "A well", text: "Deep.", items, cancel: "Back" });
  }
  if (world.events(q.MenuChosen).length > 0) rooms.go(world, "cave", { at: { x: 3, y: 7 } });
  if (world.tick === 35) q.dropThrough(world, world.only(Diver));
}

export const game = q.defineGame({
  name: "features",
  field: rooms.field,
  actions: { ...q.arrows, ...q.menuActions },
  sprites: [town.sheet],
  tiles: drawMaps(town),
  setup: (world) => rooms.start(world),
  systems: [
    q.menus,
    story,
    ...q.pausable(q.gridMovement(), q.movement, q.sweep, q.separate, q.wraparound),
    ...q.pausable(q.tweens, q.attachments, q.triggers, q.animation),
    rooms.system,
    q.smoothCameras,
  ],
});
