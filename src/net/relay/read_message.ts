import * as v from "valibot";
import { MAX_NAME_LENGTH } from "../names.ts";
import { type ClientMessage, MAX_CHECKSUMS_LENGTH, PROTOCOL } from "../protocol.ts";
import { Refused } from "./limits.ts";

const whole = (min: number, max: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));
const text = (max: number): v.GenericSchema<string> => v.pipe(v.string(), v.maxLength(max));

const count = whole(0, 2 ** 32 - 1);
const events = v.array(v.pipe(v.array(whole(-(2 ** 31), 2 ** 31)), v.maxLength(4)));

const FIELDS: Readonly<Record<ClientMessage[0], v.GenericSchema[]>> = {
  hello: [v.object({
    protocol: v.literal(PROTOCOL),
    game: text(200),
    version: v.number(),
    build: text(64),
    settings: v.nullable(v.string()),
    create: v.nullable(
      v.object({ settings: v.string(), seats: whole(2, 2 ** 31), turnBased: v.boolean() }),
    ),
    name: text(MAX_NAME_LENGTH),
    role: v.picklist(["player", "spectator", "either"]),
    secret: v.nullable(text(64)),
    resume: v.nullable(v.strictTuple([count, count, count])),
  })],
  ready: [count, v.boolean()],
  input: [count, count, v.array(v.strictTuple([count, events]))],
  check: [count, count, text(MAX_CHECKSUMS_LENGTH)],
  away: [],
  pong: [],
  leave: [],
};

const SCHEMAS = new Map(
  Object.entries(FIELDS).map(([kind, fields]) => [kind, v.strictTuple([v.string(), ...fields])]),
);

function parse(data: string): unknown {
  try {
    return JSON.parse(data);
  } catch {
    throw new Refused("bad-message", "A message must be JSON");
  }
}

export function tooLarge(maxBytes: number): Refused {
  return new Refused("too-large", `A message is at most ${maxBytes} bytes on this relay`);
}

/** What a client sent, if it is within the limit and has the protocol's shape. */
export function readMessage(data: unknown, maxBytes: number): ClientMessage {
  if (typeof data !== "string") throw new Refused("bad-message", "A message must be text");
  // A character takes at most three bytes, so few messages need measuring.
  if (
    data.length > maxBytes ||
    (data.length * 3 > maxBytes && new TextEncoder().encode(data).length > maxBytes)
  ) throw tooLarge(maxBytes);
  const message = parse(data), schema = Array.isArray(message) && SCHEMAS.get(message[0]);
  if (!schema) {
    const kinds = [...SCHEMAS.keys()].join(", ");
    throw new Refused("bad-message", `A message is a list that starts with one of ${kinds}`);
  }
  const { issues, output } = v.safeParse(schema, message, { abortEarly: true });
  if (!issues) return output as unknown as ClientMessage;
  const path = v.getDotPath(issues[0]);
  if (path === "1.protocol") {
    throw new Refused("other-version", `This relay speaks protocol ${PROTOCOL}, and no other`);
  }
  throw new Refused("bad-message", `The ${message[0]} message is not right at ${path}`);
}
