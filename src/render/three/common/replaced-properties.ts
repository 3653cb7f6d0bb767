import { type Material, NormalBlending } from 'three'

/** The settings that a rim may replace. */
export type Blending = Pick<Material, 'transparent' | 'blending' | 'alphaToCoverage'>

/** Whether three ignores the material's alpha. */
export const isOpaque = ({ transparent, blending, alphaToCoverage }: Blending) =>
  !transparent && blending === NormalBlending && !alphaToCoverage

/** By the material that is drawn with. */
const byMaterial = new WeakMap<Material, ReplacedProperties>()

/** The game's own settings, even if this adapter or another has replaced them. */
export const gamesBlendingOf = (material: Material): Blending => byMaterial.get(material)?.gamesBlending() ?? material

/** Replaces some of a material's properties, and keeps the game's own values until `restore`. */
export class ReplacedProperties {
  /** By name: the game's value, and whether the material had it itself and not from its class. */
  private readonly saved = new Map<string, { value: unknown; isOwn: boolean }>()
  private readonly hooks = new Map<string, unknown>()
  private readonly blending = {} as Blending

  /** `material` is `original`, or a stand-in for it. */
  constructor(
    private readonly material: Material,
    private readonly original: Material,
  ) {
    byMaterial.set(material, this)
  }

  /** What a property of the original would be if it had not been replaced. */
  gamesValue(name: string): unknown {
    const saved = this.saved.get(name)
    return saved ? saved.value : Reflect.get(this.original, name)
  }

  /** The result is valid until the next call. */
  gamesBlending(): Blending {
    const { blending, original, saved } = this
    if (this.material !== original) return gamesBlendingOf(original)
    if (!saved.has('transparent') && !saved.has('blending')) return original
    blending.transparent = this.gamesValue('transparent') as boolean
    blending.blending = this.gamesValue('blending') as Blending['blending']
    blending.alphaToCoverage = this.gamesValue('alphaToCoverage') as boolean
    return blending
  }

  /** A hook is a plain value, so that the game can read it, wrap it and put the wrapper in its place. */
  putHook(name: string, hook: unknown): void {
    this.keep(name)
    this.hooks.set(name, hook)
    defineValue(this.material, name, hook)
  }

  /** A setting is an accessor: what the game writes to it is saved, and applies after `restore`. */
  putSetting(name: string, get: () => unknown): void {
    const { material, original } = this
    const saved = this.keep(name)
    const set = (value: unknown) => (material === original ? (saved.value = value) : Reflect.set(original, name, value))
    defineAccessor(material, name, get, set)
  }

  /** Gives the original the game's values back, with any that the game has set meanwhile. */
  restore(): void {
    const { material, original } = this
    byMaterial.delete(material)
    for (const [name, { value, isOwn }] of this.saved) {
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
    const saved = { value: Reflect.get(this.original, name) as unknown, isOwn: Object.hasOwn(this.original, name) }
    this.saved.set(name, saved)
    return saved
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
