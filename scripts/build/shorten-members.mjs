import { transform } from 'esbuild'
import ts from 'typescript'

const LETTERS = 'etnosiaclhufdpmvwETNOSIACLHUFDPMVW'

function findMemberNames(node, names = []) {
  if ((ts.isTypeElement(node) || ts.isClassElement(node)) && node.name) names.push(node.name.text)
  ts.forEachChild(node, (child) => void findMemberNames(child, names))
  return names
}

/**
 * The names of members that only the module itself can see, the most used first. A name is left out if a public type
 * has it, or if it also stands in a string, in a plain object, or for something that a library declares.
 */
function findInternalNames(entryPoints, publicTypes) {
  const config = ts.readConfigFile('tsconfig.build.json', ts.sys.readFile).config
  const program = ts.createProgram(entryPoints, ts.parseJsonConfigFileContent(config, ts.sys, '.').options)
  const checker = program.getTypeChecker()
  const isOwnMember = (symbol) =>
    symbol?.declarations?.every(
      (node) =>
        !node.getSourceFile().isDeclarationFile &&
        (ts.isClassElement(node) || ts.isParameter(node) || ts.isInterfaceDeclaration(node.parent)),
    )
  const uses = new Map()
  const shapes = []
  const kept = new Set(findMemberNames(ts.createSourceFile('public.d.ts', publicTypes, ts.ScriptTarget.Latest)))
  const note = ({ text }, symbol) => (isOwnMember(symbol) ? uses.set(text, (uses.get(text) ?? 0) + 1) : kept.add(text))
  const memberOf = (type, { text }) => type && checker.getNonNullableType(type).getProperty(text)

  const visit = (node) => {
    if (ts.isClassDeclaration(node) || ts.isInterfaceDeclaration(node) || ts.isObjectLiteralExpression(node)) {
      shapes.push(
        checker
          .getTypeAtLocation(node)
          .getProperties()
          .map(({ name }) => name),
      )
    }
    if (ts.isStringLiteral(node)) kept.add(node.text)
    else if (ts.isPropertyAccessExpression(node)) note(node.name, checker.getSymbolAtLocation(node.name))
    else if (ts.isClassElement(node) && ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Override)
      kept.add(node.name.text)
    else if (ts.isSpreadAssignment(node)) {
      // What is spread into a library's options must keep its names too.
      for (const { name: text } of checker.getTypeAtLocation(node.expression).getProperties()) {
        note({ text }, memberOf(checker.getContextualType(node.parent), { text }))
      }
    } else if (node.parent && ts.isObjectLiteralExpression(node.parent) && node.name?.text) {
      note(node.name, memberOf(checker.getContextualType(node.parent), node.name))
    } else if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent)) {
      const name = node.propertyName ?? node.name
      note(name, memberOf(checker.getTypeAtLocation(node.parent), name))
    }
    ts.forEachChild(node, visit)
  }
  program
    .getSourceFiles()
    .filter((file) => !file.isDeclarationFile)
    .forEach(visit)
  const names = [...uses.keys()].filter((name) => !kept.has(name)).sort((a, b) => uses.get(b) - uses.get(a))
  return { names, shapes }
}

/** Members that never meet in one class, interface or object can share a letter, which compresses far better. */
function chooseShortNames({ names, shapes }) {
  const shortNameOf = new Map()
  for (const name of names) {
    const taken = new Set(
      shapes.flatMap((shape) => (shape.includes(name) ? shape.map((other) => shortNameOf.get(other) ?? other) : [])),
    )
    const letter = [...LETTERS].find((each) => !taken.has(each))
    if (letter) shortNameOf.set(name, letter)
  }
  return Object.fromEntries(shortNameOf)
}

/** Minifies each chunk, and shortens the internal member names, which a game's own bundler could not safely do. */
export function shortenMembers(entryPoints, readPublicTypes) {
  let mangleCache
  return {
    name: 'shorten-members',
    renderStart() {
      mangleCache = chooseShortNames(findInternalNames(entryPoints, readPublicTypes()))
    },
    async renderChunk(source) {
      const mangleProps = new RegExp(`^(${Object.keys(mangleCache).join('|')})$`)
      const { code, map } = await transform(source, {
        minify: true,
        target: 'es2022',
        sourcemap: true,
        mangleProps,
        mangleCache,
      })
      return { code, map }
    },
  }
}
