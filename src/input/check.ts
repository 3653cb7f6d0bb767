import { isList, isObject, OBJECT, type Rule, type Rules } from './rules'

const MOST_ITEMS_SHOWN = 16

export function describe(value: unknown): string {
  if (typeof value === 'string') return `'${value.length > 60 ? `${value.slice(0, 60)}…` : value}'`
  if (typeof value === 'function') return 'a function'
  if (isList(value)) {
    if (value.length > MOST_ITEMS_SHOWN) return `a list of ${value.length}`
    return `[${Array.from(value, (item) => (isObject(item) ? '…' : describe(item))).join(', ')}]`
  }
  return isObject(value) ? `{ ${Object.keys(value).slice(0, MOST_ITEMS_SHOWN).join(', ')} }` : String(value)
}

export function refuse(caller: string, field: string, value: unknown, allowed: string): never {
  throw new Error(`${caller}: ${field} must be ${allowed}, but is ${describe(value)}.`)
}

export function check(caller: string, field: string, value: unknown, rule: Rule): void {
  if (!rule.accepts(value)) refuse(caller, field, value, rule.allowed)
  if (rule.fields && value !== null) checkEach(caller, `${field}.`, value as object, rule.fields)
}

/** Checks an object of optional fields. A field that is `undefined` counts as left out. */
export function checkFields<Fields>(caller: string, argument: string, fields: Fields, rules: Rules<Fields>): void {
  check(caller, argument, fields, OBJECT)
  checkEach(caller, '', fields as object, rules)
}

function checkEach(caller: string, prefix: string, fields: object, rules: Record<string, Rule>): void {
  for (const name in fields) {
    const value = (fields as Record<string, unknown>)[name]
    if (!Object.hasOwn(rules, name)) {
      const known = Object.keys(rules).join(', ')
      throw new Error(`${caller}: '${prefix}${name}' (given ${describe(value)}) is unknown. Allowed are: ${known}.`)
    }
    if (value !== undefined) check(caller, prefix + name, value, rules[name])
  }
  // The loop above misses the getters of a class.
  if (fields.constructor === Object) return
  for (const name in rules) checkEach(caller, prefix, { [name]: fields[name as never] }, rules)
}
