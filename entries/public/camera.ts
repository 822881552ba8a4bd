export { SmoothCamera } from "../../components/smooth_camera.ts";
export { smoothCameras } from "../../systems/drawing/smooth_camera.ts";
