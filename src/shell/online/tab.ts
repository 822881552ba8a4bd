/** What online play needs of a browser's tab. A test gives it one in memory. */
export interface Tab {
  /** The page's address. Setting it adds nothing to the history. */
  address: string;
  /** What relative addresses start from. */
  readonly base: string;
  /** What this tab alone has kept through its reloads. */
  recall(key: string): string | undefined;
  /** With no value, it forgets. */
  remember(key: string, value?: string): void;
}

/** A sandboxed frame or a strict browser refuses these things. Only the return after a reload is lost. */
function ifAllowed<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export function browserTab(): Tab {
  return {
    get address(): string {
      return location.href;
    },
    set address(address: string) {
      ifAllowed(() => history.replaceState(history.state, "", address));
    },
    get base(): string {
      return document.baseURI;
    },
    recall: (key) => ifAllowed(() => sessionStorage.getItem(key)) ?? undefined,
    remember: (key, value) =>
      ifAllowed(() => value ? sessionStorage.setItem(key, value) : sessionStorage.removeItem(key)),
  };
}

/** The relay that `dev` or `build --relay` has written into the page. */
export function relayOfPage(): string | undefined {
  return document.querySelector<HTMLMetaElement>('meta[name="quadrille-relay"]')?.content;
}
