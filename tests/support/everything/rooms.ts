// A game that wanders through rooms of several sizes, choosing each from a menu.
import {
  arrows,
  attach,
  attachments,
  Body,
  collision,
  defineComponent,
  defineGame,
  defineRooms,
  defineSingleton,
  drawFade,
  drawMenu,
  drawTiles,
  EdgeHit,
  menuActions,
  MenuChosen,
  menus,
  movement,
  openMenu,
  Overlap,
  pausable,
  Position,
  RoomEntered,
  setSolid,
  Sprite,
  sweep,
  tileLayers,
  Trigger,
  TriggerEnter,
  triggers,
  Velocity,
  type World,
  wraparound,
} from "@quadrille/core";

export const Hero = defineComponent("Wanderer");
export const Tally = defineSingleton("WanderTally", { hits: "u32", visits: "u32" });

function scatter(world: World, walls: boolean) {
  const { width, height } = world.field, { random } = world;
  for (let i = 0; i < 8; i++) {
    world.spawn(
      Position.at(random.range(0, width - 1), random.range(0, height - 2)),
      Velocity.of(random.range(-9, 9) / 10, random.range(-9, 9) / 10),
      Body({ response: i % 2 ? "bounce" : "none" }),
      Sprite("coin"),
    );
  }
  world.spawn(Position.at(width - 2, 1), Trigger({ height: 3 }));
  if (!walls) return;
  tileLayers(world).add("walls").fill({ x: 2, y: height - 1, width: width - 4, height: 1 }, 1);
  setSolid(world, "walls");
}

export const Rooms = defineRooms({
  hall: {
    field: { width: 16, height: 10 },
    setup(world) {
      scatter(world, true);
      const body = Body({ response: "bounce" });
      const hero = world.spawn(
        Hero(),
        Position.at(3, 3),
        Velocity.of(0.3, 0.2),
        body,
        Sprite("hero"),
      );
      attach(world, world.spawn(Sprite("disc")), hero, { x: 1 });
    },
  },
  loop: { field: { width: 16, height: 10, wrap: true }, setup: (world) => scatter(world, false) },
  cave: {
    field: { width: 9, height: 14, wrap: ["left", "right"] },
    setup: (world) => scatter(world, true),
  },
}, { hero: Hero, fade: 4 });

function choose(world: World) {
  for (const { id } of world.events(MenuChosen)) {
    Rooms.go(world, id as "hall", { at: { x: 4, y: 2 } });
  }
  if (world.tick % 25 === 0) {
    openMenu(world, { items: world.random.shuffle(["hall", "loop", "cave"]), cancel: "Stay" });
  }
}

function count(world: World) {
  const { hits, visits } = world.get(Tally);
  world.set(Tally, {
    hits: hits + world.events(Overlap).length + world.events(EdgeHit).length +
      world.events(TriggerEnter).length,
    visits: visits + world.events(RoomEntered).length,
  });
}

export const wander = defineGame({
  name: "wander",
  field: Rooms.field,
  actions: { ...arrows, ...menuActions },
  setup: Rooms.start,
  systems: [
    menus,
    choose,
    Rooms.system,
    ...pausable(movement, sweep, wraparound, attachments, collision, triggers, count),
  ],
  demo: ({ tick }) => tick % 25 === 2 ? ["down"] : tick % 25 === 4 ? ["menuChoose"] : [],
  tiles: drawTiles([{ source: "walls", tileset: { 1: { sprite: "wall" } } }]),
  hud(world, pen) {
    drawMenu(world, pen);
    drawFade(world, pen);
  },
});
