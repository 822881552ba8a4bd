export const VIEW_WORDS = {};
