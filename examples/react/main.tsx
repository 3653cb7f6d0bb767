// The whole effect is the four components from 'bitecs-occlusion-mask/react'. The town and the people know nothing of it.
import { OrbitControls, PerspectiveCamera } from '@react-three/drei'
import { Canvas, type RootState, useThree } from '@react-three/fiber'
import { Occluders, Occlusion, OcclusionActor, OcclusionTarget } from 'bitecs-occlusion-mask/react'
import { StrictMode, useState } from 'react'
import { createRoot } from 'react-dom/client'
import { fieldOfViewFor } from '../common/framing'
import { exposeExample, isManual, requireWebGL } from '../common/page'
import { Goal, Hero } from './hero'
import { Giant, Townsman } from './people'
import { Town } from './town'

function Game() {
  /** An angle round the ring-shaped street. Until there is one, the hero strolls. */
  const [goal, setGoal] = useState<number>()
  return (
    <Occlusion rim="coverage">
      <Occluders>
        <Town onStreetClick={setGoal} />
      </Occluders>
      <OcclusionTarget radius={2.3} radiusUnit="world" closeDelay={0.5}>
        <Hero goal={goal} />
      </OcclusionTarget>
      {/* Seen through the houses as flat shapes. */}
      {[1.2, 3.3, 5.2].map((start) => (
        <OcclusionActor key={start} silhouette={[0.5, 0.85, 1, 0.7]}>
          <Townsman start={start} />
        </OcclusionActor>
      ))}
      {/* Thinned whole while he hides the hero. */}
      <OcclusionActor>
        <Giant />
      </OcclusionActor>
      {goal !== undefined && <Goal angle={goal} />}
    </Occlusion>
  )
}

function View() {
  const aspect = useThree(({ size }) => size.width / size.height)
  return (
    <>
      <PerspectiveCamera makeDefault position={[0, 19, 31]} fov={fieldOfViewFor(32, aspect)} near={1} far={200} />
      <OrbitControls target={[0, 1.5, 0]} enablePan={false} minDistance={30} maxDistance={60} maxPolarAngle={1.3} />
      <color attach="background" args={['#27304d']} />
      <hemisphereLight args={['#c9d6ff', '#8a6a70', 1.7]} />
      <directionalLight
        position={[-12, 24, 10]}
        color="#ffe2b8"
        intensity={2.4}
        castShadow
        shadow-mapSize={[2048, 2048]}
        shadow-normalBias={0.05}
        shadow-intensity={0.75}
      >
        <orthographicCamera attach="shadow-camera" args={[-13, 13, 13, -13, 5, 50]} />
      </directionalLight>
    </>
  )
}

/** For scripts. Fiber draws at the end of each step, and only the last step need be drawn. */
function expose({ get }: RootState): void {
  const step = (dt: number) => get().advance(get().clock.elapsedTime + dt)
  const stepUnseen = (dt: number) => {
    const { gl } = get()
    const { render } = gl
    gl.render = () => {}
    step(dt)
    gl.render = render
  }
  exposeExample(stepUnseen, () => step(0), { get })
}

requireWebGL('webgl2')
createRoot(document.getElementById('game')!).render(
  <StrictMode>
    <Canvas shadows="percentage" frameloop={isManual ? 'never' : 'always'} onCreated={expose}>
      <View />
      <Game />
    </Canvas>
  </StrictMode>,
)
