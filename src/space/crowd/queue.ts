import { withRoom } from "../../core/arrays.ts";

/** Numbers from 1, each with a key, as a binary heap. Of equal keys the lowest number is first. */
export class Queue {
  size = 0;
  /** The heap starts at place 1. */
  #numbers = new Int32Array(0);
  #keys = new Float64Array(0);
  /** By number: its place in the heap, or 0. */
  #places = new Int32Array(0);

  reset(count: number): void {
    this.size = 0;
    this.#numbers = withRoom(this.#numbers, count + 2);
    this.#keys = withRoom(this.#keys, count + 2);
    this.#places = withRoom(this.#places, count + 1).fill(0);
  }

  get firstKey(): number {
    return this.#keys[1];
  }

  /** Adds a number, or brings it forward. One that has a lower key already keeps that. */
  offer(number: number, key: number): void {
    const place = this.#places[number];
    if (place === 0) this.#rise(++this.size, number, key);
    else if (key < this.#keys[place]) this.#rise(place, number, key);
  }

  take(): number {
    const numbers = this.#numbers, keys = this.#keys, places = this.#places;
    const first = numbers[1], size = --this.size;
    let place = 1;
    for (let child = 2; child <= size; place = child, child *= 2) {
      const left = keys[child], right = keys[child + 1];
      if (child < size && (right < left || right === left && numbers[child + 1] < numbers[child])) {
        child++;
      }
      keys[place] = keys[child];
      places[numbers[place] = numbers[child]] = place;
    }
    if (size > 0) this.#rise(place, numbers[size + 1], keys[size + 1]);
    places[first] = 0;
    return first;
  }

  #rise(place: number, number: number, key: number): void {
    const numbers = this.#numbers, keys = this.#keys, places = this.#places;
    for (let parent = place >> 1; parent > 0; place = parent, parent >>= 1) {
      if (keys[parent] < key || keys[parent] === key && numbers[parent] < number) break;
      keys[place] = keys[parent];
      places[numbers[place] = numbers[parent]] = place;
    }
    keys[place] = key;
    places[numbers[place] = number] = place;
  }
}
