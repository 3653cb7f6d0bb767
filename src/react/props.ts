import { useState } from 'react'

/** Without the props that are `undefined`, which React treats as left out. */
export const given = <Props extends object>(props: Props) =>
  Object.fromEntries(Object.entries(props).filter(([, value]) => value !== undefined)) as Props

/** Separates a component's own settings from the props of its `<group>`. */
export function splitProps<Settings extends object, Props extends Settings>(
  props: Props,
  names: Record<keyof Settings, true>,
): [Settings, Omit<Props, keyof Settings>] {
  const entries = Object.entries(props)
  const pick = (isOwn: boolean) => Object.fromEntries(entries.filter(([name]) => Object.hasOwn(names, name) === isOwn))
  return [given(pick(true)) as Settings, pick(false) as Omit<Props, keyof Settings>]
}

/** The same object for as long as its plain data is the same, so that an array written in place changes nothing. */
export function useSteady<Data>(data: Data): Data {
  const [steady, setSteady] = useState(data)
  if (JSON.stringify(steady) === JSON.stringify(data)) return steady
  setSteady(data)
  return data
}

/** The names that had a value before, and have none now. */
export const droppedFrom = <Props extends object>(before: Props, now: Props) =>
  (Object.keys(before) as (keyof Props)[]).filter((name) => !(name in now))
