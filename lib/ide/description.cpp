#include "ide/description.hpp"

#include "edit/uses.hpp"
#include "ide/trees.hpp"
#include "plotc/yarn.hpp"

namespace plotc::ide {
namespace {

constexpr std::size_t most_value_bytes = 200;

/// Builds a signature, and notes where its parts lie.
class SignatureWriter {
  public:
    SignatureWriter(std::string_view before, std::string_view name, Language language = Language::Dialogue) {
        made_.language = language;
        add(before);
        made_.name = put(name);
    }

    SignatureWriter& add(std::string_view text) {
        put(text);
        return *this;
    }

    SignatureWriter& add_parameters(std::span<const std::string> parameters) {
        add("(");
        for (const std::string& parameter : parameters) {
            add(made_.parameters.empty() ? "" : ", ");
            made_.parameters.push_back(put(parameter));
        }
        return add(")");
    }

    Description with_comment(std::string comment = "") {
        made_.comment = std::move(comment);
        return std::move(made_);
    }

  private:
    Slice put(std::string_view text) {
        const auto begin = static_cast<std::uint32_t>(made_.signature.size());
        made_.signature += text;
        return {begin, static_cast<std::uint32_t>(made_.signature.size())};
    }

    Description made_;
};

/// In Yarn's words. Empty if it may be anything.
std::string yarn_type_name(const Bundle& bundle, const Type& type) {
    if (type.kind == Kind::Unknown || type.same_as(yarn_anything)) {
        return "";
    }
    return type.kind == Kind::Float ? "number" : bundle.spell(type);
}

std::string after_sign(std::string_view sign, std::string_view text) {
    return text.empty() ? "" : std::string(sign) + shortened(text, most_value_bytes);
}

class Describer {
  public:
    Describer(const Compilation& compilation, Symbol symbol)
        : compilation_(compilation), story_(compilation.story), bundle_(story_.bundle), symbol_(symbol),
          name_(story_.name_of(symbol)), span_(story_.declared_at(symbol.is, symbol.index)),
          ast_(tree_of(compilation, span_.file)), script_(script_of(compilation, span_.file)) {}

    Description run() const {
        if (const Declaration* declaration = declaration_of(compilation_, symbol_)) {
            return declared(*declaration).with_comment(comment());
        }
        switch (symbol_.is) {
        case Symbol::Is::Speaker: return speaker();
        case Symbol::Is::Command: return of_game(bundle_.commands[CommandId{symbol_.index}], false);
        case Symbol::Is::Function: return of_game(bundle_.functions[FunctionId{symbol_.index}], true);
        case Symbol::Is::Variable: return yarn_variable();
        case Symbol::Is::Enum:
            return SignatureWriter("<<enum ", name_, Language::Yarn).add(">>").with_comment(comment());
        case Symbol::Is::Instance: return graph();
        case Symbol::Is::Node: return script_ != nullptr ? yarn_node() : node();
        case Symbol::Is::Case: return enum_case();
        case Symbol::Is::Parameter: return parameter();
        case Symbol::Is::Id:
            return SignatureWriter(script_ != nullptr ? "#line:" : "#id:", name_, source().language).with_comment();
        case Symbol::Is::Actor:
        case Symbol::Is::Assets:
        case Symbol::Is::Animator: break;
        }
        return SignatureWriter("", name_).with_comment();
    }

  private:
    const SourceFile& source() const { return compilation_.project.sources[span_.file]; }
    std::string_view written(Slice slice) const { return trim(source().view(slice)); }
    std::string comment() const { return comment_at(compilation_, span_.file, span_.begin); }

    std::string type_and_value(const Item& item) const {
        return after_sign(": ", written(item.type.whole)) + after_sign(" = ", written(item.value_text));
    }

    std::vector<std::string> parameters(Range items) const {
        std::vector<std::string> all;
        for (const Item& item : items.of(ast_->items)) {
            all.push_back((item.exposed ? "expose " : "") + std::string(written(item.name)) + type_and_value(item));
        }
        return all;
    }

    /// `line` holds the name.
    SignatureWriter as_written(Slice line, Slice name) const {
        SignatureWriter writer(source().view({line.begin, name.begin}), source().view(name), source().language);
        const std::string_view rest = source().view({name.end, std::max(line.end, name.end)});
        writer.add(shortened(trim_end(rest, is_gap), most_value_bytes));
        return writer;
    }

    SignatureWriter declared(const Declaration& syntax) const {
        const bool is_variable = symbol_.is == Symbol::Is::Variable && syntax.declares != Declares::Drive;
        const bool is_called = symbol_.is == Symbol::Is::Command || symbol_.is == Symbol::Is::Function;
        if (syntax.broken || (!is_variable && !is_called)) {
            return as_written({syntax.line.begin, syntax.tags.empty() ? syntax.line.end : syntax.tags.begin},
                              syntax.name);
        }
        SignatureWriter writer(std::string(take_while(written(syntax.line), is_letter)) + " ", written(syntax.name));
        if (is_called || syntax.has_brackets) {
            writer.add_parameters(parameters(syntax.items));
        }
        const Type type = is_variable ? bundle_.variables[VariableId{symbol_.index}].type : Type();
        if (syntax.type.whole.empty() && type.kind != Kind::Unknown) {
            writer.add(": " + bundle_.spell(type));
        }
        writer.add(type_and_value(syntax));
        return writer;
    }

    Description speaker() const {
        if (symbol_.index >= story_.known_speakers) {
            const Language language = script_ != nullptr ? Language::Yarn : Language::Dialogue;
            return SignatureWriter("", name_, language).add(":").with_comment();
        }
        return SignatureWriter(bundle_.speakers[SpeakerId{symbol_.index}].is_player ? "player " : "npc ", name_)
            .with_comment();
    }

    /// A command or a function that no script declares.
    Description of_game(const Signature& signature, bool is_function) const {
        const std::vector<const yarn::Definition*> defined = definitions_named(compilation_, name_, is_function);
        if (!signature.built_in && !defined.empty()) {
            return describe(compilation_, *defined.front(), is_function);
        }
        const Language language = signature.built_in ? Language::Dialogue : Language::Yarn;
        if (std::optional<Description> built_in = is_function ? std::nullopt : describe_built_in(name_, language)) {
            return std::move(*built_in);
        }
        std::vector<std::string> all;
        all.reserve(signature.parameters.size());
        for (const Parameter& each : signature.parameters) {
            all.push_back(each.name + after_sign(": ", yarn_type_name(bundle_, each.type)));
        }
        return SignatureWriter(is_function ? "function " : "command ", name_)
            .add_parameters(all)
            .add(is_function ? after_sign(": ", yarn_type_name(bundle_, signature.result)) : "")
            .with_comment();
    }

    /// The statement that declares the symbol; null if it is only used.
    const yarn::Statement* yarn_declaration(yarn::Statement::Is is) const {
        const yarn::Statement* found =
            script_ != nullptr ? row_before(script_->statements, span_.begin, &yarn::Statement::whole) : nullptr;
        return found != nullptr && found->is == is && found->name == span_.slice() ? found : nullptr;
    }

    Description yarn_variable() const {
        const Type& type = bundle_.variables[VariableId{symbol_.index}].type;
        const std::string as_type = after_sign(" as ", yarn_type_name(bundle_, type));
        const yarn::Statement* syntax = yarn_declaration(yarn::Statement::Is::Declare);
        if (syntax == nullptr) {
            return SignatureWriter("$", name_, Language::Yarn).add(as_type).with_comment();
        }
        return as_written({syntax->whole.begin, syntax->whole.end - 2}, {span_.begin + 1, span_.end})
            .add(syntax->text.empty() ? as_type : "")
            .add(">>")
            .with_comment(comment());
    }

    /// The comment at the top of a file is the graph's, unless it is plainly that of the declaration below it.
    Description graph() const {
        if (ast_ == nullptr) {
            return SignatureWriter("", name_).with_comment();
        }
        const SourceFile& file = source();
        std::optional<Slice> line = file.line_at(0);
        while (line && is_comment_line(file.view(*line))) {
            line = line_below(file, *line);
        }
        const bool has_own = line && line->begin > 0 && (written(*line).empty() || ast_->declarations.empty());
        const bool is_plot = file.language == Language::Plot;
        const bool has_root = !is_plot && !ast_->nodes.empty();
        return SignatureWriter(is_plot ? "cutscene " : "dialogue ", name_)
            .with_comment(has_own    ? comment_at(compilation_, span_.file, line->begin)
                          : has_root ? comment_at(compilation_, span_.file, ast_->nodes.front().line.begin)
                                     : "");
    }

    Description node() const {
        const NodeSyntax* syntax = ast_ != nullptr ? row_before(ast_->nodes, span_.begin, &NodeSyntax::line) : nullptr;
        SignatureWriter writer("== ", name_);
        if (syntax != nullptr && !syntax->parameters.empty()) {
            writer.add_parameters(parameters(syntax->parameters));
        }
        return writer.with_comment(syntax != nullptr && !syntax->line.empty() ? comment() : "");
    }

    Description yarn_node() const {
        const yarn::NodeSyntax* syntax = row_before(script_->nodes, span_.begin, &yarn::NodeSyntax::start);
        std::string words = comment();
        if (words.empty() && syntax != nullptr) {
            words = comment_at(compilation_, span_.file, syntax->start.begin);
        }
        return SignatureWriter("title: ", name_, Language::Yarn).with_comment(std::move(words));
    }

    /// The parameter or the case of a .dlg file that the symbol is.
    const Item* own_item() const {
        const Slice line = source().line_at(span_.begin);
        const NodeSyntax* node = row_before(ast_->nodes, line.end, &NodeSyntax::line);
        const Declaration* declaration = row_before(ast_->declarations, line.end, &Item::line);
        const Range range =
            node != nullptr ? node->parameters : (declaration != nullptr ? declaration->items : Range());
        const std::span<const Item> items = range.of(ast_->items);
        const auto found = std::ranges::find(items, span_.slice(), &Item::name);
        return found != items.end() ? &*found : nullptr;
    }

    Description enum_case() const {
        SignatureWriter writer(bundle_.enums[enum_of_case(story_, symbol_.index)].name + ".", name_, source().language);
        if (const yarn::Statement* syntax = yarn_declaration(yarn::Statement::Is::Case)) {
            writer.add(after_sign(" ", written({span_.end, syntax->whole.end - 2})));
        } else if (const Item* item = own_item()) {
            writer.add(type_and_value(*item));
        }
        return writer.with_comment(comment());
    }

    Description parameter() const {
        const Item* item = own_item();
        return SignatureWriter("", name_).add(item != nullptr ? type_and_value(*item) : "").with_comment();
    }

    const Compilation& compilation_;
    const Story& story_;
    const Bundle& bundle_;
    Symbol symbol_;
    std::string_view name_;
    Span span_;
    const Ast* ast_;
    const yarn::Script* script_;
};

} // namespace

Description describe(const Compilation& compilation, Symbol symbol) { return Describer(compilation, symbol).run(); }

Description describe(const Compilation& compilation, const yarn::Definition& definition, bool is_function) {
    const Bundle& bundle = compilation.story.bundle;
    std::vector<std::string> parameters;
    for (const yarn::DefinedParameter& each : definition.parameters) {
        // Where the method was not found, its defaults are made up and its parameters have no names.
        const bool has_default = each.default_value && !definition.is_vague;
        const std::string given = has_default ? each.default_value.value_or("") : "";
        parameters.push_back((each.name.empty() ? "value" : printable(each.name)) +
                             after_sign(": ", yarn_type_name(bundle, {each.kind})) + (each.takes_rest ? "..." : "") +
                             after_sign(" = ", has_default && given.empty() ? "\"\"" : printable(given)));
    }
    return SignatureWriter(is_function ? "function " : "command ", printable(definition.name))
        .add_parameters(parameters)
        .add(is_function ? after_sign(": ", yarn_type_name(bundle, {definition.result})) : "")
        .with_comment(comment_at(compilation, definition.span.file, definition.span.begin));
}

} // namespace plotc::ide
