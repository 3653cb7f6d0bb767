import type { Material } from 'three'

/** Puts values over some of a material's properties, and keeps the game's own underneath until it is lifted. */
export class Cover {
  /** By name: the game's value, and whether the material had it itself and not from its class. */
  private readonly under = new Map<string, { value: unknown; isOwn: boolean }>()
  private readonly hooks = new Map<string, unknown>()

  /** `material` is `original`, or a stand-in for it. */
  constructor(
    private readonly material: Material,
    private readonly original: Material,
  ) {}

  /** What a property of the original would be with no cover on it. */
  gamesValue(name: string): unknown {
    const under = this.under.get(name)
    return under ? under.value : Reflect.get(this.original, name)
  }

  /** The game can replace a hook, as it does when it wraps one. */
  putHook(name: string, hook: unknown): void {
    this.keep(name)
    this.hooks.set(name, hook)
    defineValue(this.material, name, hook)
  }

  /** What the game writes to a setting goes underneath. */
  putSetting(name: string, get: () => unknown): void {
    const { material, original } = this
    const under = this.keep(name)
    const set = (value: unknown) => (material === original ? (under.value = value) : Reflect.set(original, name, value))
    defineAccessor(material, name, get, set)
  }

  /** What the game has set since stays, on the original. */
  lift(): void {
    const { material, original } = this
    for (const [name, { value, isOwn }] of this.under) {
      const current = Reflect.get(material, name)
      if (material === original) {
        if (isOwn) defineValue(original, name, value)
        else Reflect.deleteProperty(original, name)
        if (Reflect.get(original, name) !== value) Reflect.set(original, name, value)
      }
      if (this.hooks.has(name) && current !== this.hooks.get(name)) Reflect.set(original, name, current)
    }
  }

  private keep(name: string) {
    const under = { value: Reflect.get(this.original, name) as unknown, isOwn: Object.hasOwn(this.original, name) }
    this.under.set(name, under)
    return under
  }
}

export function defineAccessor(
  material: Material,
  name: string,
  get: () => unknown,
  set: (value: unknown) => void,
): void {
  Object.defineProperty(material, name, { get, set, enumerable: true, configurable: true })
}

/** Unlike an assignment, it replaces an accessor. */
export function defineValue(material: Material, name: string, value: unknown): void {
  Object.defineProperty(material, name, { value, writable: true, enumerable: true, configurable: true })
}
