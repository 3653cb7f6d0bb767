import ts from 'typescript'

/**
 * A TypeScript transformer that puts the number in place of each named constant, such as `MIN_X` or `HoleField.x`,
 * with the name beside it in a comment. The engine reads an imported constant from memory in every hot loop, and so it
 * does once a bundler has turned `const` into `var`.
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
    if (!type?.isNumberLiteral?.()) return ts.visitEachChild(node, visit, context)
    const size = ts.factory.createNumericLiteral(Math.abs(type.value))
    const number = type.value < 0 ? ts.factory.createParenthesizedExpression(ts.factory.createPrefixMinus(size)) : size
    return ts.addSyntheticTrailingComment(number, ts.SyntaxKind.MultiLineCommentTrivia, ` ${node.getText()} `)
  }
  return (file) => ts.visitEachChild(file, visit, context)
}
