import { FIRST_CHILD, NO_NODE, PRIORITY, SIBLING, type Store } from "./store.ts";

/**
 * Nodes waiting to be expanded, in groups that take turns. A group gives its lowest priority first,
 * and the newest of equals. Each is a pairing heap, whose links are fields of the nodes.
 */
export class Queue {
  private readonly slots = new Map<number, number>();
  private readonly roots: number[] = [];
  private turn = 0;

  constructor(private readonly store: Store) {}

  add(node: number, priority: number, group = 0): void {
    const { store, roots } = this;
    let slot = this.slots.get(group);
    if (slot === undefined) this.slots.set(group, slot = roots.push(NO_NODE) - 1);
    store.set(node, PRIORITY, priority);
    store.set(node, FIRST_CHILD, NO_NODE);
    roots[slot] = this.merge(roots[slot], node);
  }

  /** NO_NODE when none is left. */
  take(): number {
    const { roots } = this;
    for (let tries = 0; tries < roots.length; tries++) {
      this.turn = (this.turn + 1) % roots.length;
      const node = roots[this.turn];
      if (node === NO_NODE) continue;
      roots[this.turn] = this.mergeChildren(node);
      return node;
    }
    return NO_NODE;
  }

  private merge(a: number, b: number): number {
    if (a === NO_NODE || b === NO_NODE) return a || b;
    const { store } = this, order = store.get(a, PRIORITY) - store.get(b, PRIORITY) || b - a;
    const top = order < 0 ? a : b, under = order < 0 ? b : a;
    store.set(under, SIBLING, store.get(top, FIRST_CHILD));
    store.set(top, FIRST_CHILD, under);
    return top;
  }

  /** Merges them in pairs, then the pairs from the last to the first. */
  private mergeChildren(node: number): number {
    const { store } = this;
    let pairs = NO_NODE, root = NO_NODE;
    for (let first = store.get(node, FIRST_CHILD); first !== NO_NODE;) {
      const second = store.get(first, SIBLING);
      const rest = second === NO_NODE ? NO_NODE : store.get(second, SIBLING);
      const pair = this.merge(first, second);
      store.set(pair, SIBLING, pairs);
      pairs = pair;
      first = rest;
    }
    while (pairs !== NO_NODE) {
      const rest = store.get(pairs, SIBLING);
      root = this.merge(root, pairs);
      pairs = rest;
    }
    return root;
  }
}
