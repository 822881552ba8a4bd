/** Editors take these for line ends, or drop them. */
const FRAGILE = /[\u0085\u2028\u2029\ufeff]/g;

function isLostInJson(value: unknown): boolean {
  return typeof value === "number" && (!Number.isFinite(value) || Object.is(value, -0));
}

function spell(given: unknown, path: string): string | undefined {
  const value = typeof (given as Date)?.toJSON === "function" ? (given as Date).toJSON() : given;
  if (Number.isNaN(value)) throw new RangeError(`${path} must be a number, not NaN`);
  if (isLostInJson(value)) return value === 0 ? "-0" : value === Infinity ? "1e999" : "-1e999";
  if (typeof value !== "object" || !value) return JSON.stringify(value);
  if (Array.isArray(value)) {
    return `[${Array.from(value, (item, i) => spell(item, `${path}[${i}]`) ?? "null")}]`;
  }
  const members = Object.entries(value).flatMap(([key, item]) => {
    const text = spell(item, `${path}.${key}`);
    return text ? [`${JSON.stringify(key)}:${text}`] : [];
  });
  return `{${members}}`;
}

/** One line of JSON from which `JSON.parse` gives back -0 and infinities too. `name` is for errors. */
export function toJson(value: unknown, name: string): string {
  let lossy = false;
  const text = JSON.stringify(value, (_, each) => {
    lossy ||= isLostInJson(each);
    return each;
  });
  return (lossy ? spell(value, name)! : text).replace(
    FRAGILE,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
