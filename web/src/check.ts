// Checks of single values. Each error names the argument, what was expected and what came.

/** How an error message shows a value. */
export function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  return withArticle(tagOf(value));
}

/** The name of a built-in class, which objects from another frame or context have too. */
export function tagOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

export function withArticle(noun: string): string {
  return `${/^([AEIO]|HTML)/.test(noun) ? "an" : "a"} ${noun}`;
}

function mustBe(name: string, expected: string, value: unknown, advice: string | undefined): string {
  return `${name} must be ${expected}, but is ${describe(value)}${advice ? `: ${advice}` : ""}`;
}

export function wrongType(name: string, expected: string, value: unknown, advice?: string): TypeError {
  return new TypeError(mustBe(name, expected, value, advice));
}

export function isInteger(value: unknown, min: number, max: number): value is number {
  return Number.isInteger(value) && (value as number) >= min && (value as number) <= max;
}

export function notInteger(value: unknown, name: string, min: number, max: number, advice?: string): Error {
  const Kind = typeof value === "number" ? RangeError : TypeError;
  return new Kind(mustBe(name, `an integer from ${min} to ${max}`, value, advice));
}

export function integer(value: unknown, name: string, min: number, max: number): number {
  if (!isInteger(value, min, max)) throw notInteger(value, name, min, max);
  return value;
}

/** A number from 0 to 1, in the 65,536ths of the module's `Rate`. */
export function rateBits(value: unknown, name: string): number {
  const expected = "0, or a number from 1/65536 to 1";
  if (typeof value !== "number") throw wrongType(name, expected, value);
  const bits = Math.floor(value * 0x10000);
  if (value !== 0 && !(bits >= 1 && value <= 1))
    throw new RangeError(mustBe(name, expected, value, undefined));
  return Math.min(bits, 0xffff);
}

/** 32 bits, read as unsigned or, as JavaScript's bit operators give them, as signed. */
export function word(value: unknown, name: string): number {
  return integer(value, name, -0x8000_0000, 0xffff_ffff);
}

/** The object in `options`, which may have only the `known` keys. */
export function checkOptions(options: unknown, known: readonly string[]): Record<string, unknown> {
  if (options === undefined) return {};
  const expected = (): string => `an object such as { ${known.join(", ")} }`;
  if (typeof options !== "object" || options === null || isArray(options)) {
    throw wrongType("options", expected(), options);
  }
  if ("data" in options) {
    const advice = known.includes("out") ? ": to write to it, pass { out: image }" : "";
    throw new TypeError(`options must be ${expected()}, but is an image${advice}`);
  }
  for (const key in options) {
    if (!known.includes(key)) {
      throw new TypeError(`options must be ${expected()}, but has the key ${describe(key)}`);
    }
  }
  return options as Record<string, unknown>;
}

function isArray(value: object): boolean {
  return "length" in value || "byteLength" in value;
}

const OUT = ["out"];

export function outOption(options: unknown): unknown {
  return checkOptions(options, OUT).out;
}
