/** Whether any game on the page draws hotspots, so that a mount needs the code for pointers. */
export const hotspotHook = { used: false };
