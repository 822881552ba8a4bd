// @ts-types="littlejsengine"
import {
  engineInit,
  EngineObject,
  keyDirection,
  tile,
  vec2,
} from "littlejsengine/dist/littlejs.esm.min.js";

let hero: EngineObject;
engineInit(
  () => void (hero = new EngineObject(vec2(3, 4), vec2(1), tile(0))),
  () => void (hero.velocity = keyDirection().scale(0.1)),
  undefined,
  undefined,
  undefined,
  ["hero.png"],
);
