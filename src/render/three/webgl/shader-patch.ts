import { GLSL3, type Material, type ShaderMaterial, type WebGLProgramParametersWithUniforms } from 'three'
import { OCCLUSION_GLSL } from '../../../mask/opacity-glsl'
import { SURFACE_GLSL } from '../../../mask/surface-glsl'
import { nameOf } from '../objects'
import { INSTANCE_TEXTURE_WIDTH } from './surface'

const INNER_MAIN = '#define main occlusionInnerMain\n'
const OUTPUT = /\bout\s+(?:(?:low|medium|high)p\s+)?vec4\s+(\w+)\s*;/

/** Renaming `main` and calling it from a new one needs no anchor in the shader, so no edit of the user's can break it. */
const wrapMain = (source: string, declarations: string, after: string) =>
  `${INNER_MAIN}${source}\n#undef main\n${declarations}\nvoid main() {\n  occlusionInnerMain();\n${after}\n}\n`

/** Why a material cannot be masked, if it cannot. */
export function findObstacle(material: Material): string | undefined {
  const { isShaderMaterial, glslVersion, fragmentShader } = material as ShaderMaterial
  const why =
    'isNodeMaterial' in material
      ? 'is a node material, which never calls onBeforeCompile'
      : isShaderMaterial && !outputOf(fragmentShader, glslVersion)
        ? 'has a fragment shader with no `out vec4` or gl_FragColor'
        : undefined
  return why && `material ${nameOf(material)} cannot be masked: it ${why}. Use a GLSL material, or mode 'solid'.`
}

function outputOf(fragmentShader: string, glslVersion: unknown): string | undefined {
  return glslVersion === GLSL3 ? OUTPUT.exec(fragmentShader)?.[1] : 'gl_FragColor'
}

/** `isOpaque`: the material's own alpha means nothing, and is replaced. */
export function patchShader(shader: WebGLProgramParametersWithUniforms, material: Material, isOpaque: boolean): void {
  if (shader.fragmentShader.includes(INNER_MAIN)) return
  const output = outputOf(shader.fragmentShader, shader.glslVersion)
  if (!output)
    throw new Error(`createThreeOcclusion: material ${nameOf(material)} has no \`out vec4\` after its onBeforeCompile.`)

  const isBatched = shader.batching && shader.vertexShader.includes('<batching_pars_vertex>')
  const hasInstances = (shader.instancing || isBatched) && !shader.isRawShaderMaterial
  const uniforms = 'uniform highp float occlusionLayers, occlusionFade;'
  if (hasInstances) {
    shader.vertexShader = wrapMain(
      shader.vertexShader,
      `${uniforms}\nuniform highp sampler2D occlusionInstances;\nflat out highp vec2 occlusionSurface;`,
      /* glsl */ `
  int occlusionId = ${isBatched ? 'int(getIndirectIndex(gl_DrawID))' : 'gl_InstanceID'};
  ivec2 occlusionPlace = ivec2(occlusionId % ${INSTANCE_TEXTURE_WIDTH}, occlusionId / ${INSTANCE_TEXTURE_WIDTH});
  occlusionSurface = occlusionLayers < 0.0 ? texelFetch(occlusionInstances, occlusionPlace, 0).rg : vec2(occlusionLayers, occlusionFade);`,
    )
  }

  // The position comes from the fragment itself, so it is right whatever the vertex shader did to get there.
  shader.fragmentShader = wrapMain(
    shader.fragmentShader,
    `${OCCLUSION_GLSL}${SURFACE_GLSL}uniform mat4 occlusionFromClip;\n${hasInstances ? 'flat in vec2 occlusionSurface;' : uniforms}`,
    /* glsl */ `
  ${hasInstances ? '' : 'vec2 occlusionSurface = vec2(occlusionLayers, occlusionFade);'}
  vec3 occlusionNdc = vec3((gl_FragCoord.xy - occlusionViewport.xy) / occlusionViewport.zw, gl_FragCoord.z) * 2.0 - 1.0;
  vec3 occlusionPoint = (occlusionFromClip * vec4(occlusionNdc, 1.0)).xyz / gl_FragCoord.w;
  float occlusionKept = occlusionAlpha(occlusionOpacity(occlusionPoint, occlusionSurface.x) * occlusionSurface.y);
  ${output}.rgb = (${output}.rgb + occlusionGlow)${shader.premultipliedAlpha && material.transparent ? ' * occlusionKept' : ''};
  ${output}.a ${isOpaque ? '=' : '*='} occlusionKept;`,
  )
}
