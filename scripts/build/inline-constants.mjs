import ts from 'typescript'

/**
 * A TypeScript transformer that puts the number in place of each named constant, such as `MIN_X` or `HoleField.x`.
 * Bundlers turn `const` into `var`, after which the engine reads them from memory in every hot loop.
 */
export const inlineConstants = (program) => (context) => {
  const checker = program.getTypeChecker()
  const isOwn = (name) => {
    const symbol = checker.getSymbolAtLocation(name)
    const target = symbol?.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol
    return target?.valueDeclaration?.getSourceFile().isDeclarationFile === false
  }
  const visit = (node) => {
    if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node) || ts.isTypeNode(node)) return node
    const holder = ts.isPropertyAccessExpression(node) ? node.expression : node
    const isConstant = ts.isIdentifier(holder) && /^[A-Z]/.test(holder.text) && node.parent.name !== node
    const type = isConstant && isOwn(holder) && checker.getTypeAtLocation(node)
    return type?.isNumberLiteral?.() && type.value >= 0
      ? ts.factory.createNumericLiteral(type.value)
      : ts.visitEachChild(node, visit, context)
  }
  return (file) => ts.visitEachChild(file, visit, context)
}
