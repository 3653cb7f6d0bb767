import { GLSL3, ShaderChunk, type WebGLProgramParametersWithUniforms as Shader } from 'three'
import { maskGlsl } from '../../../cuts/mask-glsl'
import { SURFACE_GLSL } from '../../../mask/surface-glsl'
import { holdsLight } from '../common/extra-outputs'
import { INSTANCE_TEXTURE_WIDTH } from '../common/instance-textures'
import { surfaceCode, type SurfaceStyle } from '../common/surface-code'

const INNER_MAIN = 'occlusionInnerMain'
const OUTER_MAIN = 'void main() { // occlusion'
/** An output with no location, or with location 0: of several render targets, the first holds the colour. */
const OUTPUT = /(?<!location\s*=\s*[1-9]\s*\)\s*)\bout\s+(?:(?:low|medium|high)p\s+)?vec4\s+(\w+)\s*;/
const EXTRA_OUTPUTS = /(?<!\/\/.*)location\s*=\s*[1-9]\s*\)\s*out\s+(?:(?:low|medium|high)p\s+)?vec[34]\s+(\w+)\s*;/g
/** Under alpha-to-coverage, three softens clipping planes and alpha tests into an alpha, which the mask would replace. */
export const HARD_EDGES = '#undef ALPHA_TO_COVERAGE\n'
const SURFACE = 'uniform highp vec4 occlusionSurface;'

/** Renaming `main` and calling it from a new one needs no anchor in the shader, so no edit of the user's can break it. */
export function wrapMain(source: string, declarations: string, after: string, inner = INNER_MAIN): string {
  // A source that is wrapped already has used the macro up, and its `main` is this function's own text.
  const renamed = source.includes(OUTER_MAIN)
    ? source.replace(OUTER_MAIN, `void ${inner}() {`)
    : `#define main ${inner}\n${source}\n#undef main`
  return `${renamed}\n${declarations}\n${OUTER_MAIN}\n  ${inner}();\n${after}\n}\n`
}

/** The name of the colour that a fragment shader writes. One that writes none, or integers, can only be dithered. */
export function outputOf({ fragmentShader, glslVersion }: { fragmentShader?: string; glslVersion?: unknown }) {
  return glslVersion === GLSL3 ? OUTPUT.exec(fragmentShader ?? '')?.[1] : 'gl_FragColor'
}

/** For an opaque material whose rim needs blending or coverage, under which three no longer sets the alpha itself. */
export function makeOpaque(shader: Shader): void {
  const output = outputOf(shader)
  if (output && !shader.fragmentShader.includes(INNER_MAIN))
    shader.fragmentShader = wrapMain(HARD_EDGES + shader.fragmentShader, '', `  ${output}.a = 1.0;`)
}

export interface MaskSettings extends SurfaceStyle {
  /** The material's own alpha means nothing, and is replaced. */
  readonly isOpaque: boolean
}

export const maskCode = (style: SurfaceStyle) => /* glsl */ `${maskGlsl(style.cuts)}${SURFACE_GLSL}
uniform vec4 occlusionViewer, occlusionOutput, occlusionFog, occlusionFogColor;
#ifdef TONE_MAPPING
#define occlusionToneMap toneMapping
#else
#define occlusionToneMap
#endif
${surfaceCode(style)}`

export function addMask(shader: Shader, settings: MaskSettings): void {
  const { isOpaque, isPremultiplied } = settings
  if (shader.fragmentShader.includes(INNER_MAIN)) return
  const output = outputOf(shader)
  const instanceId = instanceIdOf(shader)
  if (instanceId) {
    shader.vertexShader = wrapMain(
      shader.vertexShader,
      `${SURFACE}\nuniform highp sampler2D occlusionInstances;\nout highp vec2 occlusionOwn;`,
      /* glsl */ `
  occlusionOwn = occlusionSurface.xy;
  if (occlusionSurface.z > 0.0) {
    highp int id = ${instanceId};
    highp vec2 texel = texelFetch(occlusionInstances, ivec2(id % ${INSTANCE_TEXTURE_WIDTH}, id / ${INSTANCE_TEXTURE_WIDTH}), 0).rg;
    // The fade is passed as the opacity that it takes away, since only 0 is sure to survive interpolation exactly.
    occlusionOwn = vec2(texel.x, 1.0 - texel.y);
  }`,
    )
  }

  const own = instanceId ? 'occlusionOwn' : 'occlusionSurface'
  const write = /* glsl */ `
  ${output} = vec4(occlusionResult.rgb, ${isOpaque ? '1.0' : `${output}.a`});
  ${output}${isPremultiplied ? '' : '.a'} *= occlusionResult.a;`
  // An output may be declared under an `#ifdef`, so a macro beside it tells whether it exists.
  const dimming: string[] = []
  const source = shader.fragmentShader.replace(EXTRA_OUTPUTS, (declaration, name: string) => {
    if (settings.role !== 'color' || !holdsLight(name)) return declaration
    dimming.push(`\n#ifdef OCCLUSION_HAS_${name}\n  ${name}.rgb *= occlusionLightLeft();\n#endif`)
    return `${declaration}\n#define OCCLUSION_HAS_${name}\n`
  })
  // The position comes from the fragment itself, so it is right whatever the vertex shader did to get there.
  shader.fragmentShader = wrapMain(
    (isOpaque ? HARD_EDGES : '') + source,
    `${maskCode(settings)}${SURFACE}\nuniform mat4 occlusionFromClip;\n${instanceId ? 'in vec2 occlusionOwn;' : ''}`,
    /* glsl */ `
  highp vec4 occlusionCoord = gl_FragCoord;
  vec3 occlusionNdc = vec3((occlusionCoord.xy - occlusionViewport.xy) / occlusionViewport.zw, occlusionCoord.z) * 2.0 - 1.0;
  vec3 occlusionPoint = (occlusionFromClip * vec4(occlusionNdc, 1.0)).xyz / occlusionCoord.w;
  vec4 occlusionResult = occlusionOfSurface(${output ?? 'vec4(0.0)'}, occlusionPoint, vec2(${own}.x, 1.0 - ${own}.y));
  ${output ? write : ''}${dimming.join('')}`,
  )
}

/** The GLSL for the instance that a vertex belongs to, if the shader draws instances. */
function instanceIdOf({ batching, instancing, isRawShaderMaterial, vertexShader }: Shader): string | undefined {
  if (isRawShaderMaterial) return undefined
  if (!batching || !vertexShader.includes('<batching_pars_vertex>')) return instancing ? 'gl_InstanceID' : undefined
  // Before three 0.166 a batch has no instances, and an attribute numbers its geometries.
  return ShaderChunk.batching_pars_vertex.includes('gl_DrawID') ? 'int(getIndirectIndex(gl_DrawID))' : 'int(batchId)'
}
