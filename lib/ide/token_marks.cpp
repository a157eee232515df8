// Each mark is found from the tree, and then checked against the text, since a broken line's parts may stop anywhere.
#include "ide/token_marks.hpp"

#include "ide/extents.hpp"
#include "sema/tags.hpp"

namespace plotc::ide {
namespace {

/// The word or the run of signs that an Operation starts with.
std::string_view operator_in(std::string_view operation) {
    const std::string_view word = take_while(operation, is_letter);
    const bool is_pair = operation.size() > 1 && (operation[1] == '=' || operation[1] == '&' || operation[1] == '|');
    return !word.empty() ? word : operation.substr(0, is_pair ? 2 : first_point(operation).size);
}

/// What both languages mark in the same way.
class SyntaxMarker {
  protected:
    SyntaxMarker(const LineMentions& found, TokenMarks& token_marks)
        : trees(found.trees), lines(found.lines), marks(token_marks) {}

    /// If `text` starts with `sign`, marks that. Gives what follows it and any gap.
    std::string_view mark_start(TokenKind kind, std::string_view text, std::string_view sign) {
        text = trim(text);
        if (!text.starts_with(sign)) {
            return text;
        }
        marks.add(kind, text.substr(0, sign.size()));
        return trim(text.substr(sign.size()));
    }

    void mark_end(TokenKind kind, std::string_view text, std::string_view sign) {
        if (text = trim(text); text.ends_with(sign)) {
            marks.add(kind, text.substr(text.size() - sign.size()));
        }
    }

    std::string_view mark_word(std::string_view text) {
        return mark_start(TokenKind::Keyword, text, take_while(trim(text), is_letter));
    }

    std::string_view mark_keyword(std::string_view text, std::string_view keyword) {
        return take_while(trim(text), is_name_part) == keyword ? mark_word(text) : text;
    }

    void mark_operation(std::string_view text) {
        const std::string_view sign = operator_in(text);
        marks.add(is_letter(first_point(sign).value) ? TokenKind::Keyword : TokenKind::Operator, sign);
    }

    void mark_braces(std::string_view text) {
        mark_start(TokenKind::Operator, text, "{");
        mark_end(TokenKind::Operator, text, "}");
    }

    template <class Visit> void for_each_line(Visit visit) {
        for (std::optional<Slice> line = trees.file.line_at(lines.begin); line && line->begin <= lines.end;
             line = line_below(trees.file, *line)) {
            visit(*line);
        }
    }

    const FileTrees& trees;
    const Slice lines;
    TokenMarks& marks;
};

class OwnSyntaxMarker : SyntaxMarker {
  public:
    OwnSyntaxMarker(const LineMentions& found, TokenMarks& token_marks) : SyntaxMarker(found, token_marks) {}

    void run() {
        for (const Declaration& declaration : declarations_in(trees.ast, lines)) {
            mark_declaration(declaration);
        }
        for (const NodeSyntax& node : rows_in(trees.ast.nodes, lines, &NodeSyntax::line)) {
            mark_start(TokenKind::Keyword, trees.view(node.line), "==");
            marks.add(TokenKind::Node, node.name, Token::declared);
            std::ranges::for_each(node.parameters.of(trees.ast.items), [&](const Item& item) { mark_item(item); });
            mark_tags(node.tags);
        }
        for (const Statement& statement : rows_in(trees.ast.statements, lines, &Statement::line)) {
            mark_statement(statement);
        }
        for (const Term& term : rows_in(trees.ast.terms, lines, &Term::slice)) {
            mark_term(term);
        }
        if (trees.compilation.project.files[trees.id].is_test) {
            for_each_line([&](Slice line) { mark_test_line(line); });
        }
    }

  private:
    void mark_tags(Slice trailer) {
        for (const std::string_view tag : split_tags(trees.view(trailer))) {
            marks.add_around(TokenKind::Tag, tag_slice(trees.file, tag));
        }
    }

    void mark_item(const Item& item) {
        marks.add(TokenKind::Keyword, item.type.prefix);
        marks.add(TokenKind::Type, item.type.name, Token::built_in);
        marks.add(TokenKind::Number, item.type.low);
        marks.add(TokenKind::Number, item.type.high);
        if (item.exposed) {
            mark_end(TokenKind::Keyword, trees.view(whole_start_to(item.name.begin)), "expose");
        }
        mark_tags(item.tags);
    }

    Slice whole_start_to(std::uint32_t offset) const { return {trees.file.line_at(offset).begin, offset}; }

    void mark_declaration(const Declaration& declaration) {
        if (declaration.declares == Declares::Unknown) {
            return;
        }
        mark_word(trees.view(declaration.line));
        mark_item(declaration);
        if (declaration.declares == Declares::Drive && !declaration.type.whole.empty()) {
            mark_keyword(trees.view({declaration.type.whole.end, whole_lines(trees.file, declaration.line).end}), "by");
        } else if (declaration.has_target && declaration.declares != Declares::Instance) {
            const Slice path = declaration.target;
            marks.add_around(TokenKind::String, {path.begin - 1, path.end + (declaration.broken ? 0 : 1)});
        }
        for (const Item& item : declaration.items.of(trees.ast.items)) {
            mark_item(item);
            if (declaration.declares == Declares::Enum) {
                marks.add(TokenKind::Number, item.value_text);
            } else if (declaration.declares == Declares::Drive && trees.view(item.name) == "else") {
                marks.add(TokenKind::Keyword, item.name);
            }
        }
    }

    void mark_statement(const Statement& statement) {
        std::string_view rest = trees.view(statement.line);
        if (statement.sigil != Sigil::None) {
            rest = mark_start(TokenKind::Keyword, rest, statement.sigil == Sigil::Option ? "*" : "?");
        }
        if (statement.guard != Guard::None) {
            const std::string_view condition = mark_word(mark_start(TokenKind::Keyword, rest, "["));
            if (statement.guard == Guard::OnceIf) {
                mark_word(condition);
            }
            mark_end(TokenKind::Keyword, trees.view(statement.guard_text), "]");
            rest = trees.view({std::min(std::max(statement.guard_text.end, statement.line.begin), statement.line.end),
                               statement.line.end});
        }
        if (statement.body == Body::Separator) {
            mark_start(TokenKind::Keyword, rest, "-");
        } else if (statement.body == Body::Order) {
            mark_word(mark_start(TokenKind::Keyword, rest, "~"));
        } else if (trim(rest).starts_with("->") && statement.body != Body::Prose) {
            mark_start(TokenKind::Keyword, rest, "->");
        } else if (trim(rest).starts_with('~') && !statement.name.empty()) {
            mark_start(TokenKind::Keyword, rest, "~");
            const std::string_view sign =
                statement.assigns == Op::Add ? "+=" : (statement.assigns == Op::Subtract ? "-=" : "=");
            mark_start(TokenKind::Operator, trees.view({statement.name.end, statement.line.end}), sign);
        }
        mark_tags(statement.tags());
    }

    void mark_term(const Term& term) {
        const std::string_view text = trees.view(term.slice);
        switch (term.is) {
        case Term::Is::Number: marks.add(TokenKind::Number, term.slice); break;
        case Term::Is::String: marks.add_around(TokenKind::String, term.slice); break;
        case Term::Is::Name:
            marks.add(TokenKind::Keyword, text == "true" || text == "false" ? term.slice : Slice());
            break;
        case Term::Is::Operation:
            mark_operation(text);
            if (term.op == Op::NotIn) {
                mark_word(text.substr(operator_in(text).size()));
            }
            break;
        case Term::Is::Placeholder:
        case Term::Is::FormEnd:
        case Term::Is::SelectorEnd:
        case Term::Is::PartsEnd: mark_braces(text); break;
        case Term::Is::Selector:
            mark_start(TokenKind::Operator, text, "{");
            for (const std::string_view word : {"plural", "selectordinal", "select"}) {
                mark_end(TokenKind::Keyword, text.substr(0, text.rfind(',')), word);
            }
            break;
        case Term::Is::FormStart:
            marks.add(TokenKind::Keyword, trim(text.substr(0, text.find('{'))));
            mark_end(TokenKind::Operator, text, "{");
            break;
        case Term::Is::Condition:
        case Term::Is::Order: mark_word(mark_start(TokenKind::Operator, text, "{")); break;
        case Term::Is::Bar: mark_start(TokenKind::Operator, text, "|"); break;
        default: break;
        }
    }

    void mark_test_line(Slice line) {
        using playtest::Does;
        std::uint32_t end = line.begin;
        for (const playtest::WrittenStep& step : rows_in(trees.tests.steps, line, &playtest::WrittenStep::line)) {
            std::string_view rest = trees.view(step.line);
            const bool has_two_words =
                step.does == Does::NoOffer || step.does == Does::CanReach || step.does == Does::NeverReach;
            int words = step.does == Does::CanAlwaysReach ? 3 : (has_two_words ? 2 : 1);
            for (words = step.does == Does::Nothing ? 0 : words; words > 0; --words) {
                rest = mark_word(rest);
            }
            if (step.does == Does::End) {
                mark_keyword(rest, "in");
            } else if (step.does == Does::Seed) {
                marks.add(TokenKind::Number, step.subject);
            } else if (step.by == playtest::By::Id && !step.subject.empty()) {
                marks.add_around(TokenKind::Tag, {step.subject.begin - 1, step.subject.end});
            } else if (step.does == Does::Test || (step.does >= Does::See && step.does <= Does::NoOffer)) {
                marks.add_around(TokenKind::String, step.by == playtest::By::Command ? step.arguments : step.subject);
            }
            end = step.line.end;
        }
        if (const std::string_view rest = trim(trees.view({end, line.end})); rest.starts_with("//")) {
            marks.add(TokenKind::Comment, rest);
        }
    }
};

class YarnSyntaxMarker : SyntaxMarker {
  public:
    YarnSyntaxMarker(const LineMentions& found, TokenMarks& token_marks) : SyntaxMarker(found, token_marks) {}

    void run() {
        for_each_line([&](Slice line) { mark_line(line); });
        for (const yarn::Term& term : rows_in(trees.script.terms, lines, &yarn::Term::slice)) {
            mark_term(term);
        }
    }

  private:
    using Is = yarn::Statement::Is;

    /// Fences, closers and the keys of `title` and `when` are in no tree, so they are what no statement covers.
    void mark_line(Slice line) {
        const std::span<const yarn::Statement> own = rows_in(trees.script.statements, line, &yarn::Statement::whole);
        std::uint32_t at = line.begin;
        for (const yarn::Statement& statement : own) {
            mark_closers(trees.view({std::min(at, statement.whole.begin), statement.whole.begin}));
            mark_statement(statement);
            at = statement.whole.end;
        }
        const std::string_view rest = trim(trees.view({at, line.end}));
        mark_closers(rest);
        if (own.empty() && (rest.starts_with("---") || rest.starts_with("==="))) {
            marks.add(TokenKind::Keyword, rest.substr(0, rest.find_first_not_of(rest.front())));
        } else if (own.empty() && rest.starts_with('#')) {
            marks.add_around(TokenKind::Tag, trees.slice_of(rest));
        } else if (const std::string_view key = take_while(rest, yarn::is_identifier_part);
                   own.empty() && trim(rest.substr(key.size())).starts_with(':')) {
            marks.add(TokenKind::Keyword, key);
            if (key == "when") {
                const std::string_view value = rest.substr(rest.find(':') + 1);
                mark_keyword(mark_keyword(mark_keyword(value, "always"), "once"), "if");
            }
        }
    }

    void mark_closers(std::string_view text) {
        for (text = trim(text); !yarn_closer_in(text).empty();) {
            text = mark_start(TokenKind::Operator, mark_word(mark_start(TokenKind::Operator, text, "<<")), ">>");
        }
    }

    /// Gives what follows the `<<`.
    std::string_view mark_brackets(std::string_view command) {
        mark_end(TokenKind::Operator, command, ">>");
        return mark_start(TokenKind::Operator, command, "<<");
    }

    void mark_statement(const yarn::Statement& statement) {
        const std::string_view whole = trees.view(statement.whole);
        if (statement.is == Is::Option || statement.is == Is::Item) {
            mark_start(TokenKind::Keyword, whole, statement.is == Is::Option ? "->" : "=>");
        } else if (statement.is == Is::Command) {
            mark_brackets(whole);
        } else if (statement.is == Is::Broken) {
            const std::string_view inner = whole.starts_with("<<") ? mark_brackets(whole) : "";
            for (const std::string_view keyword : {"set", "declare", "jump", "detour", "call", "enum"}) {
                mark_keyword(inner, keyword);
            }
        } else if (statement.is != Is::Line) {
            const std::string_view rest = mark_word(mark_brackets(whole));
            if (statement.once) {
                mark_keyword(rest, "if");
            }
        }
        if (statement.is == Is::Set || statement.is == Is::Declare) {
            mark_operation(trim(trees.view({statement.name.end, statement.whole.end})));
        }
        if (statement.is == Is::Declare && !statement.text.empty()) {
            mark_end(TokenKind::Keyword, trees.view({statement.whole.begin, statement.text.begin}), "as");
            marks.add(TokenKind::Type, statement.text, Token::built_in);
        }
        if (!statement.guard_text.empty()) {
            mark_keyword(mark_keyword(mark_brackets(trees.view(statement.guard_text)), "once"), "if");
        }
        for (const Slice tag : statement.tags.of(trees.script.tags)) {
            marks.add_around(TokenKind::Tag, {tag.begin - (trees.file.text[tag.begin - 1] == '#' ? 1 : 0), tag.end});
        }
    }

    void mark_term(const yarn::Term& term) {
        switch (term.is) {
        case yarn::Term::Is::Number: marks.add(TokenKind::Number, term.slice); break;
        case yarn::Term::Is::String: marks.add_around(TokenKind::String, term.slice); break;
        case yarn::Term::Is::Bool: marks.add(TokenKind::Keyword, term.slice); break;
        case yarn::Term::Is::Operation: mark_operation(trees.view(term.slice)); break;
        case yarn::Term::Is::Placeholder: mark_braces(trees.view(term.slice)); break;
        case yarn::Term::Is::Variable:
        case yarn::Term::Is::Member:
        case yarn::Term::Is::Call: break;
        }
    }
};

} // namespace

void mark_own_syntax(const LineMentions& found, TokenMarks& marks) { OwnSyntaxMarker(found, marks).run(); }
void mark_yarn_syntax(const LineMentions& found, TokenMarks& marks) { YarnSyntaxMarker(found, marks).run(); }

} // namespace plotc::ide
