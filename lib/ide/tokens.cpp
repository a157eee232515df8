#include "ide/tokens.hpp"

#include "ide/token_marks.hpp"
#include "sema/literals.hpp"

namespace plotc::ide {
namespace {

Token token_of_symbol(const Story& story, Symbol symbol) {
    const Bundle& bundle = story.bundle;
    const auto when = [](bool holds_true, std::uint8_t trait) { return holds_true ? trait : std::uint8_t{0}; };
    switch (symbol.is) {
    case Symbol::Is::Speaker: return {{}, TokenKind::Speaker};
    case Symbol::Is::Actor: return {{}, TokenKind::Actor};
    case Symbol::Is::Command:
        return {{}, TokenKind::Command, when(bundle.commands[CommandId{symbol.index}].built_in, Token::built_in)};
    case Symbol::Is::Function: return {{}, TokenKind::Function};
    case Symbol::Is::Variable: {
        const Variable& variable = bundle.variables[VariableId{symbol.index}];
        const bool is_fixed = variable.storage != Storage::Var && variable.storage != Storage::Local;
        return variable.parameters.empty() ? Token{{}, TokenKind::Variable, when(is_fixed, Token::read_only)}
                                           : Token{{}, TokenKind::Function};
    }
    case Symbol::Is::Enum: return {{}, TokenKind::Enum};
    case Symbol::Is::Assets:
    case Symbol::Is::Animator: return {{}, TokenKind::Type};
    case Symbol::Is::Instance: return {{}, TokenKind::Graph};
    case Symbol::Is::Node: return {{}, TokenKind::Node};
    case Symbol::Is::Case: return {{}, TokenKind::Case};
    case Symbol::Is::Id: return {{}, TokenKind::Tag};
    case Symbol::Is::Parameter: break;
    }
    return {{}, TokenKind::Parameter};
}

Token token_of_mention(const Story& story, const Mention& mention) {
    switch (mention.is) {
    case Mention::Is::Symbol: return token_of_symbol(story, mention.symbol);
    case Mention::Is::BuiltIn:
        return {{}, mention.symbol.is == Symbol::Is::Node ? TokenKind::Node : TokenKind::Function, Token::built_in};
    case Mention::Is::GameCommand: return {{}, TokenKind::Command};
    case Mention::Is::GameParameter: return {{}, TokenKind::Parameter};
    case Mention::Is::CreatedActor: return {{}, TokenKind::Actor};
    case Mention::Is::Asset:
    case Mention::Is::State: return {{}, TokenKind::Case};
    case Mention::Is::Controller: break;
    }
    return {{}, TokenKind::String};
}

void mark_names(const LineMentions& found, TokenMarks& marks) {
    const std::string& text = found.trees.file.text;
    for (const Mention& mention : found.all()) {
        Token token = token_of_mention(found.trees.story, mention);
        token.slice = mention.span.slice();
        token.traits |= mention.role == NameRole::Declares ? Token::declared : 0;
        token.traits |= mention.role == NameRole::Writes ? Token::written : 0;
        const char before = token.slice.begin > 0 ? text[token.slice.begin - 1] : ' ';
        const bool has_sign =
            (token.kind == TokenKind::Variable && before == '$') || (token.kind == TokenKind::Command && before == '@');
        token.slice.begin -= has_sign ? 1 : 0;
        marks.add(token.kind, token.slice, token.traits);
    }
}

/// A command's bare argument is read by its parameter's type; without one, by its looks.
void mark_bare_value(const SourceFile& file, const GivenValue& value, TokenMarks& marks) {
    const std::string_view text = file.view(value.slice);
    const Kind kind = value.type.kind;
    const bool is_words = kind == Kind::String || kind == Kind::Text;
    if (text.starts_with('{') && text.ends_with('}') && !is_words) {
        return;
    }
    if (!is_words && (text == "true" || text == "false")) {
        marks.add(TokenKind::Keyword, value.slice);
    } else if (kind == Kind::Vec2 || kind == Kind::Vec3 || (!is_words && read_number(text, Kind::Float).value)) {
        marks.add_around(TokenKind::Number, value.slice);
    } else if (is_words || kind == Kind::Unknown) {
        marks.add_around(TokenKind::String, value.slice);
    }
}

void keep_apart(std::vector<Token>& tokens) {
    std::ranges::stable_sort(tokens, {}, [](const Token& token) { return token.slice.begin; });
    std::size_t kept = 0;
    for (const Token& token : tokens) {
        if (kept == 0 || tokens[kept - 1].slice.end <= token.slice.begin) {
            tokens[kept++] = token;
        }
    }
    tokens.resize(kept);
}

} // namespace

void TokenMarks::add(TokenKind kind, Slice slice, std::uint8_t traits) {
    if (slice.begin < slice.end) {
        inner_.push_back({slice, kind, traits});
    }
}

void TokenMarks::add_around(TokenKind kind, Slice slice) {
    if (slice.begin < slice.end) {
        outer_.push_back({slice, kind});
    }
}

std::vector<Token> TokenMarks::finish() {
    keep_apart(inner_);
    keep_apart(outer_);
    std::vector<Token> all;
    all.reserve(inner_.size() + outer_.size());
    // An id is a name inside its tag, and the two are one token.
    const auto put = [&](const Token& token) {
        if (!all.empty() && all.back().slice.end == token.slice.begin && all.back().kind == token.kind &&
            (token.kind == TokenKind::Tag || token.kind == TokenKind::String)) {
            all.back().slice.end = token.slice.end;
            all.back().traits |= token.traits;
        } else {
            all.push_back(token);
        }
    };
    auto next = inner_.begin();
    for (const Token& outer : outer_) {
        const auto fill_to = [&](std::uint32_t end) {
            const std::uint32_t begin = std::max(outer.slice.begin, all.empty() ? 0 : all.back().slice.end);
            if (begin < end && !trim(file_.view({begin, end})).empty()) {
                put({{begin, end}, outer.kind});
            }
        };
        for (; next != inner_.end() && next->slice.begin < outer.slice.end; ++next) {
            fill_to(next->slice.begin);
            put(*next);
        }
        fill_to(outer.slice.end);
    }
    std::for_each(next, inner_.end(), put);
    return all;
}

std::vector<Token> tokens_of(const Compilation& compilation, FileId file, std::optional<Slice> range,
                             TokenChoice choice) {
    if (!is_written_file(compilation, file) ||
        (tree_of(compilation, file) == nullptr && !compilation.project.files[file].is_test)) {
        return {};
    }
    const FileTrees trees(compilation, file);
    const Slice wanted = range.value_or(trees.slice_of(trees.file.text));
    const LineMentions found = mentions_in(trees, whole_lines(trees.file, wanted));
    TokenMarks marks(trees.file);
    mark_names(found, marks);
    if (choice == TokenChoice::All) {
        (trees.file.language == Language::Yarn ? mark_yarn_syntax : mark_own_syntax)(found, marks);
        for (const WrittenCall& call : calls_in(found)) {
            for (const GivenValue& value : call.values) {
                if (call.is_bare) {
                    mark_bare_value(trees.file, value, marks);
                }
            }
        }
        for (const Comment& comment : rows_in(trees.ast.comments, found.lines, &Comment::slice)) {
            marks.add(TokenKind::Comment, comment.slice);
        }
    }
    std::vector<Token> tokens = marks.finish();
    std::erase_if(
        tokens, [&](const Token& token) { return token.slice.end <= wanted.begin || token.slice.begin >= wanted.end; });
    return tokens;
}

} // namespace plotc::ide
