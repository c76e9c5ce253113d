//! Makes a script's globals members of a scope object, so that all scripts share them and Cocos sees none.
//!
//! Wrapping the text in `with` would do the same, but it is slow, and WeChat's compiler refuses it. So `score` becomes
//! `$g.score`. No edit adds or removes a line. The function's parameters are those of `host/scope.ts`.

use std::collections::BTreeSet;

use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_semantic::{ScopeFlags, Scoping, SymbolId};
use oxc_span::{GetSpan, Span};

/// These mean the same in any scope, or only when they are written bare.
const LEFT_BARE: [&str; 5] = ["undefined", "NaN", "Infinity", "arguments", "eval"];
const WINDOW_NAMES: [&str; 3] = ["window", "self", "globalThis"];

pub struct Rewritten<'a> {
    pub function: String,
    pub defines: BTreeSet<&'a str>,
    /// Each read of a global, by its offset.
    pub reads: Vec<(u32, &'a str)>,
}

pub fn rewrite<'a>(program: &Program<'a>, scoping: &Scoping) -> Rewritten<'a> {
    let text = program.source_text;
    // A text does not contain its own hash.
    let scope =
        if text.contains("$g") { format!("$g{}", &blake3::hash(text.as_bytes()).to_hex()[..8]) } else { "$g".into() };
    let mut rewriter = Rewriter {
        text,
        scoping,
        scope: &scope,
        edits: Vec::new(),
        declared: BTreeSet::new(),
        assigned: BTreeSet::new(),
        reads: Vec::new(),
        function_depth: 0,
        with_depth: 0,
        is_dynamic: false,
        this_may_be_global: true,
        method: Span::default(),
    };
    if let Some(hashbang) = &program.hashbang {
        rewriter.edits.push((Span::sized(hashbang.span.start, 2), "//".into()));
    }
    rewriter.visit_program(program);
    let Rewriter { mut edits, declared, assigned, reads, is_dynamic, .. } = rewriter;

    let mut function = format!("function ({scope}, {scope}Window, {scope}This, {scope}Declare, {scope}Dynamic) {{ ");
    if !declared.is_empty() {
        function += &format!("{scope}Declare({}); ", serde_json::json!(declared));
    }
    if is_dynamic {
        function += &format!("with ({scope}Dynamic(\"{scope}\")) ");
    }
    function += if program.has_use_strict_directive() { "(function () { \"use strict\"; " } else { "(function () { " };
    edits.sort_by_key(|(span, _)| span.start);
    let mut copied = 0;
    for (span, replacement) in edits {
        function += &text[copied..(span.start as usize).max(copied)];
        function += &replacement;
        copied = copied.max(span.end as usize);
    }
    function += &text[copied..];
    function += &format!("\n}}).call({scope}Window); }}");
    Rewritten { function, defines: &declared | &assigned, reads }
}

struct Rewriter<'a, 'b> {
    text: &'a str,
    scoping: &'b Scoping,
    /// The scope object's name, which the script does not contain.
    scope: &'b str,
    /// Those at one offset apply in the order that they were made.
    edits: Vec<(Span, String)>,
    declared: BTreeSet<&'a str>,
    assigned: BTreeSet<&'a str>,
    reads: Vec<(u32, &'a str)>,
    function_depth: u32,
    with_depth: u32,
    /// It uses `with` or `eval`, whose names can only be looked up as it runs.
    is_dynamic: bool,
    this_may_be_global: bool,
    /// The function that was last seen being made a member of an object.
    method: Span,
}

impl<'a> Rewriter<'a, '_> {
    fn insert(&mut self, offset: u32, text: String) {
        self.edits.push((Span::empty(offset), text));
    }

    fn is_top_level(&self, symbol: SymbolId) -> bool {
        self.scoping.symbol_scope_id(symbol) == self.scoping.root_scope_id()
    }

    fn is_global(&self, identifier: &IdentifierReference) -> bool {
        let symbol = self.scoping.get_reference(identifier.reference_id()).symbol_id();
        symbol.is_none_or(|symbol| self.is_top_level(symbol)) && !LEFT_BARE.contains(&identifier.name.as_str())
    }

    fn declares_globals(&self, declaration: &VariableDeclaration) -> bool {
        let mut names = declaration.declarations.iter().flat_map(|declarator| declarator.id.get_binding_identifiers());
        self.function_depth == 0 && names.any(|name| self.is_top_level(name.symbol_id()))
    }

    /// `{ a }` becomes `{ a: a }`, whose value can then take a prefix.
    fn spell_out(&mut self, name: Span) {
        self.insert(name.start, format!("{}: ", name.source_text(self.text)));
    }

    /// Ends a statement that a line break ended, since what it has become might run on into the next line.
    fn terminate(&mut self, statement: Span) {
        if !statement.source_text(self.text).ends_with(';') {
            self.insert(statement.end, ";".into());
        }
    }

    /// `var a = 1, b` becomes `$g.a = 1, $g.b`.
    fn undeclare(&mut self, declaration: &VariableDeclaration<'a>, is_loop_target: bool) {
        let keyword = Span::sized(declaration.span.start, declaration.kind.as_str().len() as u32);
        // A statement cannot begin with a pattern's bracket.
        let needs_lead = !is_loop_target && !declaration.declarations[0].id.is_binding_identifier();
        self.edits.push((keyword, if needs_lead { "0," } else { "" }.into()));
        for declarator in &declaration.declarations {
            self.undeclare_pattern(&declarator.id);
            if let Some(value) = &declarator.init {
                self.visit_expression(value);
            }
        }
    }

    fn undeclare_pattern(&mut self, pattern: &BindingPattern<'a>) {
        match pattern {
            BindingPattern::BindingIdentifier(name) => {
                self.declared.insert(name.name.as_str());
                self.insert(name.span.start, format!("{}.", self.scope));
            }
            BindingPattern::AssignmentPattern(pattern) => {
                self.undeclare_pattern(&pattern.left);
                self.visit_expression(&pattern.right);
            }
            BindingPattern::ArrayPattern(array) => {
                for element in array.elements.iter().flatten().chain(array.rest.iter().map(|rest| &rest.argument)) {
                    self.undeclare_pattern(element);
                }
            }
            BindingPattern::ObjectPattern(object) => {
                for property in &object.properties {
                    if property.shorthand {
                        self.spell_out(property.key.span());
                    }
                    self.visit_property_key(&property.key);
                    self.undeclare_pattern(&property.value);
                }
                if let Some(rest) = &object.rest {
                    self.undeclare_pattern(&rest.argument);
                }
            }
        }
    }

    /// The assignments that publish the functions of a block outside any function, as it is entered.
    fn hoisted(&mut self, statements: &[Statement<'a>]) -> String {
        let mut assignments = String::new();
        for statement in statements {
            if let Statement::FunctionDeclaration(function) = statement
                && let Some(id) = &function.id
            {
                self.declared.insert(id.name.as_str());
                assignments += &format!("{}.{name} = {name}; ", self.scope, name = id.name);
            }
        }
        assignments
    }
}

impl<'a> Visit<'a> for Rewriter<'a, '_> {
    fn visit_program(&mut self, program: &Program<'a>) {
        let assignments = self.hoisted(&program.body);
        self.edits.insert(0, (Span::empty(0), assignments));
        for statement in &program.body {
            self.visit_statement(statement);
        }
    }

    fn visit_statements(&mut self, statements: &oxc_allocator::Vec<'a, Statement<'a>>) {
        if let Some(first) = statements.first()
            && self.function_depth == 0
        {
            let assignments = self.hoisted(statements);
            self.insert(first.span().start, assignments);
        }
        walk::walk_statements(self, statements);
    }

    fn visit_statement(&mut self, statement: &Statement<'a>) {
        match statement {
            Statement::VariableDeclaration(declaration) if self.declares_globals(declaration) => {
                self.undeclare(declaration, false);
                self.terminate(declaration.span);
            }
            Statement::ClassDeclaration(class) => {
                self.visit_class(class);
                if let Some(id) = class.id.as_ref().filter(|id| self.is_top_level(id.symbol_id())) {
                    self.declared.insert(id.name.as_str());
                    self.insert(class.span.end, format!(" {}.{name} = {name};", self.scope, name = id.name));
                }
            }
            _ => walk::walk_statement(self, statement),
        }
    }

    fn visit_for_statement_init(&mut self, init: &ForStatementInit<'a>) {
        match init {
            ForStatementInit::VariableDeclaration(it) if self.declares_globals(it) => self.undeclare(it, false),
            _ => walk::walk_for_statement_init(self, init),
        }
    }

    fn visit_for_statement_left(&mut self, left: &ForStatementLeft<'a>) {
        match left {
            ForStatementLeft::VariableDeclaration(it) if self.declares_globals(it) => self.undeclare(it, true),
            _ => walk::walk_for_statement_left(self, left),
        }
    }

    fn visit_identifier_reference(&mut self, identifier: &IdentifierReference<'a>) {
        let (name, reference) = (identifier.name.as_str(), self.scoping.get_reference(identifier.reference_id()));
        self.is_dynamic |= name == "eval";
        // Inside `with`, the name may be a member of its object. Inside its class, a name is not yet published.
        let is_class = reference.symbol_id().is_some_and(|symbol| self.scoping.symbol_flags(symbol).is_class());
        if !self.is_global(identifier) || self.with_depth > 0 || is_class {
            return;
        }
        self.insert(identifier.span.start, format!("{}.", self.scope));
        if reference.is_write() && !reference.is_read() {
            self.assigned.insert(name);
        } else {
            self.reads.push((identifier.span.start, name));
        }
    }

    fn visit_unary_expression(&mut self, unary: &UnaryExpression<'a>) {
        match unary.argument.without_parentheses() {
            // The scope object throws for a name that it lacks, and the window does not.
            Expression::Identifier(name) if unary.operator.is_typeof() && self.is_global(name) => {
                if self.with_depth == 0 {
                    self.insert(name.span.start, format!("{}Window.", self.scope));
                }
            }
            _ => walk::walk_unary_expression(self, unary),
        }
    }

    fn visit_object_property(&mut self, property: &ObjectProperty<'a>) {
        if let Expression::Identifier(name) = &property.value
            && property.shorthand
            && self.is_global(name)
        {
            self.spell_out(name.span);
        }
        self.method = property.value.span();
        walk::walk_object_property(self, property);
    }

    fn visit_assignment_target_property_identifier(&mut self, property: &AssignmentTargetPropertyIdentifier<'a>) {
        if self.is_global(&property.binding) {
            self.spell_out(property.binding.span);
        }
        walk::walk_assignment_target_property_identifier(self, property);
    }

    fn visit_assignment_expression(&mut self, assignment: &AssignmentExpression<'a>) {
        match &assignment.left {
            // `a = b = 1` reads neither, though the value of the inner assignment is used.
            AssignmentTarget::AssignmentTargetIdentifier(name) => {
                if assignment.operator.is_assign() && self.is_global(name) {
                    self.assigned.insert(name.name.as_str());
                }
            }
            target => {
                if let Some(member) = target.as_member_expression() {
                    match member.object() {
                        Expression::Identifier(object) if WINDOW_NAMES.contains(&object.name.as_str()) => {
                            self.assigned.extend(member.static_property_name());
                        }
                        Expression::ThisExpression(_) if self.function_depth == 0 => {
                            self.assigned.extend(member.static_property_name());
                        }
                        _ => self.method = assignment.right.span(),
                    }
                }
            }
        }
        walk::walk_assignment_expression(self, assignment);
    }

    fn visit_with_statement(&mut self, with: &WithStatement<'a>) {
        self.is_dynamic = true;
        self.visit_expression(&with.object);
        self.with_depth += 1;
        self.visit_statement(&with.body);
        self.with_depth -= 1;
    }

    fn visit_method_definition(&mut self, method: &MethodDefinition<'a>) {
        self.method = method.value.span;
        walk::walk_method_definition(self, method);
    }

    fn visit_function(&mut self, function: &Function<'a>, flags: ScopeFlags) {
        let outer = std::mem::replace(&mut self.this_may_be_global, function.span != self.method);
        self.function_depth += 1;
        walk::walk_function(self, function, flags);
        self.function_depth -= 1;
        self.this_may_be_global = outer;
    }

    fn visit_arrow_function_expression(&mut self, arrow: &ArrowFunctionExpression<'a>) {
        self.function_depth += 1;
        walk::walk_arrow_function_expression(self, arrow);
        self.function_depth -= 1;
    }

    /// In a function that is called plainly, `this` has to be the scripts' window and not the real one.
    fn visit_this_expression(&mut self, this: &ThisExpression) {
        if self.this_may_be_global && self.function_depth > 0 {
            self.edits.push((this.span, format!("{}This(this)", self.scope)));
        }
    }

    fn visit_new_expression(&mut self, new: &NewExpression<'a>) {
        // `new` would take the call that `this` becomes for its own.
        let callee = new.callee.span();
        let starts_with_this = callee.source_text(self.text).starts_with("this");
        if starts_with_this {
            self.insert(callee.start, "(".into());
        }
        self.visit_expression(&new.callee);
        if starts_with_this {
            self.insert(callee.end, ")".into());
        }
        self.visit_arguments(&new.arguments);
    }
}
