import { BackSide, MeshStandardMaterial, type WebGLProgramParametersWithUniforms } from 'three'
import { CAP_OFFSET, MULTISAMPLED_CAP_OFFSET } from '../../../mask/surface-glsl'
import { chooseRimStyle } from '../../frame'
import { CAP_FOGGED, CAP_LEAST_LIGHT, CAP_LIT, CAP_TONE_MAPPED } from '../common/cap-tone'
import { COVERAGE_SETTINGS } from '../common/rim-settings'
import { offsetSignsOf } from '../internals'
import type { PatchContext } from './material-patch'
import { HARD_EDGES, maskCode } from './shader-patch'

const VARYINGS = /* glsl */ `
varying vec3 capFromEye, capToEye, capLocal, capLocalToEye, capLow;
varying vec4 capHighAndLayers, capPaint;`

/** By the name of one of three's chunks: the code that takes its place, where `$&` stands for the chunk. */
const VERTEX_EDITS = {
  common: /* glsl */ `$&
attribute vec3 solidLow, solidHigh, axisX, axisY, axisZ;
attribute vec4 originAndLayers, capTone;
uniform vec4 occlusionViewer;${VARYINGS}`,
  beginnormal_vertex: 'vec3 objectNormal = vec3(0.0, 1.0, 0.0);',
  begin_vertex: /* glsl */ `
  mat3 axes = mat3(axisX, axisY, axisZ);
  // The model matrix mirrors only to make three flip the winding, so that is undone here.
  vec3 transformed = mat3(modelMatrix) * (axes * position + originAndLayers.xyz);`,
  project_vertex: /* glsl */ `$&
  capFromEye = inverse(mat3(viewMatrix)) * mvPosition.xyz;
  capToEye = occlusionViewer.xyz - capFromEye * occlusionViewer.w;
  capLocal = position;
  capLocalToEye = inverse(axes) * capToEye;
  capLow = solidLow;
  capHighAndLayers = vec4(solidHigh, originAndLayers.w);
  capPaint = capTone;`,
}

const FRAGMENT_EDITS = {
  logdepthbuf_fragment: /* glsl */ `$&
  #if defined(USE_LOGDEPTHBUF) || defined(USE_LOGARITHMIC_DEPTH_BUFFER)
    // A depth that the shader writes gets no polygon offset.
    gl_FragDepth += ${CAP_OFFSET.factor}.0 * fwidth(gl_FragDepth) + ${CAP_OFFSET.units}.0 * exp2(-23.0);
  #endif`,
  color_fragment: /* glsl */ `
  diffuseColor = vec4(capPaint.rgb, 1.0);
  int capBits = int(capPaint.a + 0.5);`,
  // Lit as one level surface. By their own normals, the back faces would read as the inside of a well.
  normal_fragment_maps: 'normal = nonPerturbedNormal = normalize(mat3(viewMatrix) * occlusionUp.xyz);',
  opaque_fragment: /* glsl */ `
  gl_FragColor = diffuseColor;
  if ((capBits & ${CAP_LIT}) != 0) gl_FragColor.rgb = max(totalDiffuse, diffuseColor.rgb * ${CAP_LEAST_LIGHT});`,
  tonemapping_fragment: `if ((capBits & ${CAP_TONE_MAPPED}) != 0) {\n$&\n}`,
  // The cap is discarded last, since the lighting takes derivatives, which are undefined after a discard.
  fog_fragment: /* glsl */ `
  if ((capBits & ${CAP_FOGGED}) != 0) {\n$&\n}
  gl_FragColor.a = occlusionAlpha(occlusionCapOpacity(
    capFromEye, capToEye, capLocal, capLocalToEye, capLow, capHighAndLayers.xyz, capHighAndLayers.w));
  gl_FragColor.rgb = occlusionAddPaint(gl_FragColor.rgb);`,
}

function edit(source: string, edits: Record<string, string>): string {
  for (const [chunk, code] of Object.entries(edits)) {
    const anchor = `#include <${chunk}>`
    if (!source.includes(anchor))
      throw new Error(`createThreeOcclusion: this three's standard shader has no ${anchor}. Set caps to false.`)
    source = source.replace(anchor, code)
  }
  return source
}

/** three's standard material, so that a cap takes the lights, environment, fog and clipping that its wall does. */
export function createCapMaterial(context: PatchContext): MeshStandardMaterial {
  const { look, shared } = context
  const material = new MeshStandardMaterial({ name: 'occlusion caps', side: BackSide, precision: 'highp' })
  Object.assign(material, COVERAGE_SETTINGS, { polygonOffset: true })
  material.customProgramCacheKey = () => `occlusion caps ${context.cuts}`
  material.onBeforeCompile = (shader: WebGLProgramParametersWithUniforms) => {
    shader.vertexShader = edit(shader.vertexShader, VERTEX_EDITS)
    const mask = maskCode({ role: 'color', isPremultiplied: false, cuts: context.cuts })
    const declarations = { clipping_planes_pars_fragment: `$&\n${mask}${VARYINGS}` }
    shader.fragmentShader = HARD_EDGES + edit(shader.fragmentShader, { ...declarations, ...FRAGMENT_EDITS })
    Object.assign(shader.uniforms, shared.uniforms)
  }
  material.onBeforeRender = (renderer, _scene, camera) => {
    const hasSamples = shared.hasSamples(renderer)
    const { factor, units } = hasSamples ? MULTISAMPLED_CAP_OFFSET : CAP_OFFSET
    const signs = offsetSignsOf(renderer)
    material.polygonOffsetFactor = factor * signs.factor
    material.polygonOffsetUnits = units * signs.units
    shared.bind(renderer, camera, chooseRimStyle(look.rim, hasSamples, 'whole'))
  }
  return material
}
