let asked = false;

/**
 * Asks the browser, once a page, not to clear the site's storage by itself. Firefox puts the question
 * to the player, so this is for when they have chosen to keep something.
 */
export async function askToPersist(): Promise<void> {
  if (asked) return;
  asked = true;
  try {
    await navigator.storage.persist();
  } catch {
    // An insecure or sandboxed page cannot ask.
  }
}
