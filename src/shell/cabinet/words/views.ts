export const VIEW_WORDS = {
  // Anywhere
  back: "Back",
  cancel: "Cancel",
  close: "Close",
  save: "Save",
  ok: "OK",
};
