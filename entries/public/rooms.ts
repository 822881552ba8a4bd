export { drawFade, fadeOf } from "../../systems/rooms/fade.ts";
export { defineRooms, RoomEntered } from "../../systems/rooms/rooms.ts";
export type { GoOptions, Room, Rooms, RoomsOptions } from "../../systems/rooms/types.ts";
