import { vec3 } from 'gl-matrix'
import type { DrawCommand, DrawConfig, Regl } from 'regl'
import { FEWEST_CUTS } from '../../cuts/cuts'
import { BASIC_ONLY, maskGlsl } from '../../cuts/mask-glsl'
import type { WholeLook } from '../../mask/look'
import { CAP_OFFSET, MULTISAMPLED_CAP_OFFSET, RimStyle } from '../../mask/surface-glsl'
import type { Compass } from '../../spatial/compass'
import type { Lens } from '../../spatial/lens'
import { CAPPED, chooseRimStyle, MASKED, MIRRORED, TWO_SIDED } from '../frame'
import { Side } from '../../spatial/mesh'
import type { Run } from './draw-list'
import type { InstanceTable } from './instance-table'
import { capProgram, maskedDepthProgram, maskedProgram, plainDepthProgram, plainProgram, type Program } from './shaders'

const ALL_CHANNELS: [boolean, boolean, boolean, boolean] = [true, true, true, true]
const NO_CHANNELS: typeof ALL_CHANNELS = [false, false, false, false]
/** Alpha-to-coverage needs the opacity in alpha. Adding it to what is there keeps an opaque canvas opaque. */
const KEEP_OPAQUE = { srcRGB: 'one', dstRGB: 'zero', srcAlpha: 'one', dstAlpha: 'one' } as const
const OVER = {
  srcRGB: 'src alpha',
  dstRGB: 'one minus src alpha',
  srcAlpha: 'one',
  dstAlpha: 'one minus src alpha',
} as const

/** regl takes a function for a nested option too, but its types do not say so. */
const perDraw = <Value>(read: () => Value) => read as Value

interface MaskedCommands {
  color: DrawCommand
  cap: DrawCommand
  depth(): DrawCommand
}

/** The regl commands that draw runs of walls. They read what changes from call to call from this object. */
export class WallCommands {
  private readonly plain: DrawCommand
  private plainDepth?: DrawCommand
  /** By the cuts that the mask is compiled with, negated for the basic look. */
  private readonly maskedSets = new Map<number, MaskedCommands>()
  private masked: MaskedCommands
  private readonly canvasHasSamples: boolean
  private readonly created: DrawCommand[] = []

  private readonly toClip = new Float32Array(16)
  private readonly nearPlane = new Float32Array(4)
  private readonly viewer = new Float32Array(4)
  private readonly eyeWhole = new Float32Array(3)
  private readonly eyeRest = new Float32Array(3)
  private readonly sun = new Float32Array(3)
  private readonly up = new Float32Array(3)
  /** RGB, then 1 if it was given. */
  private readonly capColor = new Float32Array(4)
  /** `MIRRORED` if the camera is mirrored, otherwise 0. */
  private mirroring = 0
  private run!: Run
  private first = 0
  private count = 0
  private isCulled = true
  private isTranslucent = false
  private writesColor = true

  constructor(
    private readonly regl: Regl,
    private readonly table: InstanceTable,
    private readonly look: WholeLook,
    private readonly shade?: string,
  ) {
    this.canvasHasSamples = regl._gl.getContextAttributes()?.antialias ?? false
    this.plain = this.createCommand(plainProgram(shade))
    this.masked = this.maskedSet(FEWEST_CUTS, true)
  }

  chooseMask(cuts: number, isBasic: boolean): void {
    this.masked = this.maskedSet(cuts, isBasic)
  }

  aim(lens: Lens, { up, east, north }: Compass): void {
    this.mirroring = lens.isMirrored ? MIRRORED : 0
    this.toClip.set(lens.toClip)
    this.nearPlane.set(lens.nearPlane)
    this.viewer.set(lens.viewer)
    this.up.set(up)
    if (this.look.capColor) this.capColor.set(this.look.capColor)
    this.capColor[3] = this.look.capColor ? 1 : 0
    for (let axis = 0; axis < 3; axis++) {
      this.eyeWhole[axis] = Math.round(lens.eye[axis])
      this.eyeRest[axis] = lens.eye[axis] - this.eyeWhole[axis]
      this.sun[axis] = up[axis] + 0.25 * east[axis] - 0.55 * north[axis]
    }
    vec3.normalize(this.sun, this.sun)
  }

  drawOpaque(runs: Run[]): void {
    this.drawWithCaps(runs, this.plain, this.masked.color, true)
  }

  drawDepth(runs: Run[]): void {
    this.drawWithCaps(runs, this.depthCommand(), this.masked.depth(), false)
  }

  drawShadow(runs: Run[]): void {
    this.writesColor = true
    for (const run of runs) this.drawRun(this.depthCommand(), run)
  }

  drawTranslucent(runs: Run[]): void {
    this.isTranslucent = this.writesColor = true
    for (const run of runs) this.drawRun(this.masked.color, run)
  }

  /** Frees the programs. regl counts their users, and its types leave this method out. */
  destroy(): void {
    for (const command of this.created) (command as DrawCommand & Pick<Regl, 'destroy'>).destroy()
  }

  /** The commands are compiled as soon as a look is in use, so that the first hole does not wait for them. */
  private maskedSet(cuts: number, isBasic: boolean): MaskedCommands {
    const key = isBasic ? -cuts : cuts
    let set = this.maskedSets.get(key)
    if (set) return set
    const mask = (isBasic ? BASIC_ONLY : '') + maskGlsl(cuts)
    const create = ({ vert, frag }: Program, state?: DrawConfig) =>
      this.createCommand({ vert, frag: mask + frag }, { ...this.maskedState(), ...state })
    let depth: DrawCommand | undefined
    set = {
      color: create(maskedProgram(this.shade)),
      cap: create(capProgram(this.shade), {
        cull: { enable: true, face: 'front' },
        polygonOffset: {
          enable: true,
          offset: perDraw(() => (this.hasSamples() ? MULTISAMPLED_CAP_OFFSET : CAP_OFFSET)),
        },
      }),
      depth: () => (depth ??= create(maskedDepthProgram())),
    }
    this.maskedSets.set(key, set)
    return set
  }

  private depthCommand(): DrawCommand {
    return (this.plainDepth ??= this.createCommand(plainDepthProgram()))
  }

  /** Masked walls are drawn first, because the depth test can then skip what is behind them. */
  private drawWithCaps(runs: Run[], plain: DrawCommand, masked: DrawCommand, writesColor: boolean): void {
    this.isTranslucent = false
    this.writesColor = writesColor
    for (const run of runs) if (run.treatment & MASKED) this.drawRun(masked, run)
    for (const run of runs) if (!(run.treatment & MASKED)) this.drawRun(plain, run)
    if (!this.look.caps) return
    for (const run of runs)
      if (run.treatment & CAPPED) this.drawRange(this.masked.cap, run, 0, run.geometry.capCount, true)
  }

  private drawRun(command: DrawCommand, run: Run): void {
    const culledCount = run.treatment & TWO_SIDED && run.geometry.side === Side.both ? 0 : run.geometry.culledCount
    this.drawRange(command, run, 0, culledCount, true)
    this.drawRange(command, run, culledCount, run.geometry.count - culledCount, false)
  }

  private drawRange(command: DrawCommand, run: Run, first: number, count: number, isCulled: boolean): void {
    if (count === 0) return
    this.run = run
    this.first = first
    this.count = count
    this.isCulled = isCulled
    command()
  }

  /** Call this while drawing, because only then has regl bound the framebuffer. In WebGL 1 only the canvas has samples. */
  private hasSamples(): boolean {
    const gl = this.regl._gl
    return this.canvasHasSamples && !gl.getParameter(gl.FRAMEBUFFER_BINDING)
  }

  private rimStyle(): number {
    const { rim } = this.look
    return chooseRimStyle(rim, rim === 'coverage' && this.hasSamples(), this.isTranslucent ? 'partial' : 'whole')
  }

  private maskedState(): DrawConfig {
    return {
      sample: { alpha: perDraw(() => this.rimStyle() === RimStyle.coverage) },
      blend: {
        enable: perDraw(() => this.isTranslucent || this.rimStyle() === RimStyle.coverage),
        func: perDraw(() => (this.isTranslucent ? OVER : KEEP_OPAQUE)),
      },
      depth: { enable: true, func: 'lequal', mask: perDraw(() => !this.isTranslucent) },
    }
  }

  private createCommand(program: Program, state: DrawConfig = {}): DrawCommand {
    const command = this.regl({
      ...program,
      attributes: {
        wallPosition: () => this.run.geometry.positions,
        wallCapPosition: () => this.run.geometry.capPositions,
        wallNormal: () => this.run.geometry.normals,
        wallSolidLow: () => this.run.geometry.solidLow,
        wallSolidHigh: () => this.run.geometry.solidHigh,
        wallInstance: () => this.run.ids,
      },
      uniforms: {
        wallTable: this.table.texture,
        wallTableRows: () => this.table.rows,
        wallToClip: () => this.toClip,
        wallViewer: () => this.viewer,
        wallEyeWhole: () => this.eyeWhole,
        wallEyeRest: () => this.eyeRest,
        wallUp: () => this.up,
        wallSun: () => this.sun,
        wallCapColor: () => this.capColor,
        occlusionNearPlane: () => this.nearPlane,
        occlusionRimStyle: () => this.rimStyle(),
      },
      primitive: 'triangles',
      elements: null,
      offset: () => this.first,
      count: () => this.count,
      instances: () => this.run.count,
      frontFace: () => ((this.run.treatment & MIRRORED) === this.mirroring ? 'ccw' : 'cw'),
      cull: {
        enable: perDraw(() => this.isCulled),
        face: perDraw(() => (this.run.geometry.side === Side.back ? 'front' : 'back')),
      },
      // Equal depths pass, so that the colour pass can follow a depth pass.
      depth: { enable: true, func: 'lequal', mask: true },
      blend: { enable: false },
      colorMask: () => (this.writesColor ? ALL_CHANNELS : NO_CHANNELS),
      ...state,
    })
    this.created.push(command)
    return command
  }
}
