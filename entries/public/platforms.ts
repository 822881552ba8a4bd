export { Carrier } from "../../systems/motion/carrier.ts";
export { CornerSlide } from "../../systems/motion/corner_slide.ts";
export { dropThrough } from "../../systems/motion/drop_through.ts";
