export { bodyBox, centerOf } from "../../systems/collision/body_box.ts";
export { centeredCircle } from "../../systems/collision/circle.ts";
export { bodiesWithin, nearestBody, type NearestOptions } from "../../systems/collision/nearby.ts";
export { BodyShape, TriggerShape } from "../../systems/collision/shapes.ts";
export { Separable, separate } from "../../systems/motion/separate.ts";
