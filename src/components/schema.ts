// A schema lists a component's fields once. Its store, defaults, rules, writer and reader all follow from that list.
import { BOOLEAN, oneOf, type Rule, type Rules } from '../input/rules'
import { lengthFor, type NumberArray, resized } from '../spatial/arrays'

export type ArrayType = new (length: number) => NumberArray

/** One field as the `set…` functions take it, and the columns that store it. */
export interface Field {
  readonly rule: Rule
  readonly type: ArrayType
  /** Left out for a single column under the field's own name. */
  readonly columns?: readonly string[]
  /** As stored, by column. */
  readonly defaults: readonly number[]
  /** What each stored number stands for, where the field is not given as numbers. */
  readonly choices?: readonly unknown[]
}

export const scalar = (type: ArrayType, initial: number, rule: Rule): Field => ({ type, rule, defaults: [initial] })

export const vector = (type: ArrayType, columns: string[], defaults: number[], rule: Rule): Field => ({
  type,
  columns,
  defaults,
  rule,
})

/** The first of the numbered names is the default. */
export function choice(numbered: Record<string, number>): Field {
  const choices = Object.keys(numbered)
  return { ...scalar(Uint8Array, 0, { ...oneOf(choices), range: [0, choices.length - 1] }), choices }
}

export const flag = (): Field => ({ ...scalar(Uint8Array, 0, BOOLEAN), choices: [false, true] })

/** Columns that no field of that name stands for. The component's own writer fills them from other fields. */
export const derived = (type: ArrayType, columns: string[]) => ({ type, columns, defaults: columns.map(() => 0) })

type Entry = Omit<Field, 'rule'> & { rule?: Rule }
type Store = Record<string, NumberArray>

export class Schema<Component extends object, Fields extends object> {
  readonly rules: Rules<Fields>
  /** In the order in which bitecs's serializers write them. */
  private readonly columns: { name: string; type: ArrayType; initial: number }[]
  private readonly fields: (Field & { name: string; columns: readonly string[] })[]

  constructor(entries: { [Name in keyof Fields]-?: Field } & Record<string, Entry>) {
    const all = Object.entries<Entry>(entries).map(([name, entry]) => ({ name, columns: [name], ...entry }))
    this.columns = all.flatMap(({ columns, type, defaults }) =>
      columns.map((name, i) => ({ name, type, initial: defaults[i] })),
    )
    this.fields = all.flatMap(({ name, columns, rule, type, defaults, choices }) =>
      rule ? { name, columns, rule, type, defaults, choices } : [],
    )
    this.rules = Object.fromEntries(this.fields.map(({ name, rule }) => [name, rule])) as Rules<Fields>
  }

  createStore(length: number): Component {
    return Object.fromEntries(this.columns.map(({ name, type }) => [name, new type(length)])) as Component
  }

  /** Replaces the arrays. The component itself stays the same object. */
  resize(store: Component, length: number): void {
    for (const { name } of this.columns) (store as Store)[name] = resized((store as Store)[name], length)
  }

  /** Makes room for an entity, and gives it the defaults. */
  reset(store: Component, eid: number): void {
    const { length } = (store as Store)[this.columns[0].name]
    if (eid >= length) this.resize(store, lengthFor(eid, length))
    const { columns } = this
    const arrays = store as Store
    let done = 0
    // The engine finds an array three times as fast under `for…in`. The second loop takes those that it does not list.
    for (const name in arrays) if (name === columns[done]?.name) arrays[name][eid] = columns[done++].initial
    for (; done < columns.length; done++) arrays[columns[done].name][eid] = columns[done].initial
  }

  /** Stores the fields that are given. They must have passed the rules. */
  write(store: Component, eid: number, given: Partial<Fields>): void {
    for (const { name, columns, choices } of this.fields) {
      const value = given[name as keyof Fields]
      if (value === undefined) continue
      if (columns.length === 1) (store as Store)[name][eid] = choices ? choices.indexOf(value) : (value as number)
      else for (let i = 0; i < columns.length; i++) (store as Store)[columns[i]][eid] = (value as ArrayLike<number>)[i]
    }
  }

  /** The fields as `write` takes them. */
  read(store: Component, eid: number): Fields {
    const entries = this.fields.map(({ name, columns, choices }) => {
      const stored = columns.map((column) => (store as Store)[column][eid])
      return [name, stored.length > 1 ? stored : (choices?.[stored[0]] ?? stored[0])]
    })
    return Object.fromEntries(entries) as Fields
  }
}
