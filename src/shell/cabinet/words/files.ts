export const FILE_WORDS = {};
