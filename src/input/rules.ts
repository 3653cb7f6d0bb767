/** Three numbers. A plain array, a typed array and a gl-matrix `vec3` all fit. */
export type Vector3 = ArrayLike<number>

/** What an argument may be, as a test and in the words of the error message. */
export interface Rule {
  readonly allowed: string
  accepts(value: unknown): boolean
  /** For an object of options: the rules of its own fields. */
  readonly fields?: Record<string, Rule>
  /** For a number: the least and the most that a column may hold. */
  readonly range?: readonly [number, number]
}

export type Rules<Fields> = { readonly [Name in keyof Fields]-?: Rule }

export const rule = (allowed: string, accepts: Rule['accepts']): Rule => ({ allowed, accepts })

/** Many fields are stored in single precision, where a larger number would turn into Infinity. */
export const isFiniteNumber = (value: unknown): value is number => typeof value === 'number' && Math.abs(value) < 3e38

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null

export const isList = (value: unknown): value is ArrayLike<unknown> =>
  Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value)

export function isListOf(value: unknown, length: number, accepts: Rule['accepts']): value is ArrayLike<number> {
  if (!isList(value) || value.length !== length) return false
  for (let i = 0; i < length; i++) if (!accepts(value[i])) return false
  return true
}

export const numbers = (length: number) =>
  rule(`${length} finite numbers`, (value) => isListOf(value, length, isFiniteNumber))

export const integer = (min: number, max: number) =>
  rule(
    `an integer from ${min} to ${max}`,
    (value) => Number.isInteger(value) && (value as number) >= min && (value as number) <= max,
  )

const between = (allowed: string, min: number, max: number): Rule => ({
  ...rule(allowed, (value) => isFiniteNumber(value) && value >= min && value <= max),
  range: [min, max],
})

export const oneOf = (choices: readonly string[]) =>
  rule(`one of '${choices.join("', '")}'`, (value) => choices.includes(value as string))

export const orNull = (inner: Rule): Rule => ({
  ...inner,
  allowed: `${inner.allowed}, or null`,
  accepts: (value) => value === null || inner.accepts(value),
})

export const objectOf = <Fields>(fields: Rules<Fields>): Rule => ({ ...OBJECT, fields })

export const OBJECT = rule('an object', (value) => isObject(value) && !isList(value))
export const BOOLEAN = rule('true or false', (value) => typeof value === 'boolean')
export const FUNCTION = rule('a function', (value) => typeof value === 'function')
export const FINITE = rule('a finite number', isFiniteNumber)
export const POSITIVE: Rule = {
  ...rule('a finite number above 0', (value) => isFiniteNumber(value) && Math.fround(value) > 0),
  range: [Number.MIN_VALUE, Number.MAX_VALUE],
}
export const NOT_NEGATIVE = between('a finite number, 0 or more', 0, Number.MAX_VALUE)
export const SHARE = between('a number from 0 to 1', 0, 1)
export const COLOR = rule('3 numbers from 0 to 1', (value) => isListOf(value, 3, SHARE.accepts))
export const LAYERS = integer(0, 255)
export const VECTOR = numbers(3)
export const MATRIX = numbers(16)
