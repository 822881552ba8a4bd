export { pausable } from "../../systems/logic/waiting.ts";
export { drawMenu, menuActions, menuRow, type MenuStyle } from "../../systems/menus/draw_menu.ts";
export {
  closeMenu,
  currentMenu,
  MenuCancelled,
  MenuChosen,
  type MenuItem,
  MenuMoved,
  type MenuOptions,
  menus,
  type OpenMenu,
  openMenu,
} from "../../systems/menus/menu.ts";
