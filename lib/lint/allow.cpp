#include "lint/allow.hpp"

#include "base/unicode.hpp"
#include "lint/catalogue.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <tuple>

namespace plotc {
namespace {

struct Allowance {
    FileId file;
    Rule rule;
    bool is_file_wide;
    Slice covers;
    Slice name;
    bool is_needed;

    auto key() const { return std::tuple(file, rule, is_file_wide, covers.begin); }
};

bool is_blank_or_line_end(char32_t c) { return is_gap(c) || c == '\n' || c == '\r'; }

class AllowReader {
  public:
    AllowReader(const SourceFile& file, const Ast& ast, std::vector<Allowance>& found, Diagnostics& complaints)
        : file_(file), ast_(ast), found_(found), complaints_(complaints) {}

    void read(const Comment& comment) {
        std::string_view text = trim(file_.view(comment.slice).substr(2));
        if (!text.starts_with("plotc:")) {
            return;
        }
        text = trim(text.substr(6));
        const std::string_view verb = take_while(text, is_rule_part);
        if (verb != "allow" && verb != "allow-file") {
            complain(comment.slice, "this comment for plotc cannot be read",
                     "write `// plotc: allow rule, rule`, or `allow-file` for the whole file");
            return;
        }
        const Slice covers = verb == "allow" ? covered_line(comment) : Slice{};
        // Whatever follows the list is the writer's reason.
        for (text = trim(text.substr(verb.size()));; text = trim(text.substr(1))) {
            const std::string_view name = take_while(text, is_rule_part);
            add(name.empty() ? comment.slice : file_.slice_of(name), name, covers, verb != "allow");
            text = trim(text.substr(name.size()));
            if (!text.starts_with(',')) {
                return;
            }
        }
    }

  private:
    static bool is_rule_part(char32_t c) { return is_name_part(c) || c == '-'; }

    void complain(Slice slice, std::string message, std::string help) {
        report(complaints_, Rule::UnusedAllow, {ast_.file, slice}, std::move(message)).with_help(std::move(help));
    }

    /// Its own line or, if it stands alone, the next that is neither blank nor a comment.
    Slice covered_line(const Comment& comment) {
        if (!comment.stands_alone) {
            return file_.line_at(comment.slice.begin);
        }
        for (Slice line = comment.slice; next_line_.begin <= comment.slice.begin;) {
            const std::string_view rest =
                trim_start(std::string_view(file_.text).substr(line.end), is_blank_or_line_end);
            line = file_.line_at(file_.slice_of(rest).begin);
            if (!rest.starts_with("//")) {
                return next_line_ = rest.empty() ? Slice{line.end + 1, line.end + 1} : line;
            }
        }
        return next_line_;
    }

    void add(Slice slice, std::string_view name, Slice covers, bool is_file_wide) {
        const std::optional<Rule> rule = find_rule(name);
        if (!rule) {
            complain(slice, name.empty() ? "this comment names no rule" : fmt::format("no rule is named `{}`", name),
                     suggest_rule(name));
        } else if (info_of(*rule).severity == Severity::Error) {
            complain(slice, fmt::format("`{}` is an error, and only warnings can be silenced", name),
                     "remove it from the comment");
        } else {
            const auto broken = std::ranges::lower_bound(broken_lines(), covers.begin, {}, &Slice::begin);
            const bool covers_error = broken != broken_lines().end() && (is_file_wide || broken->begin < covers.end);
            found_.push_back({ast_.file, *rule, is_file_wide, covers, slice, covers_error});
        }
    }

    const std::vector<Slice>& broken_lines() {
        if (broken_lines_.size() != ast_.broken_lines.size()) {
            broken_lines_ = ast_.broken_lines;
            std::ranges::sort(broken_lines_, {}, &Slice::begin);
        }
        return broken_lines_;
    }

    const SourceFile& file_;
    const Ast& ast_;
    std::vector<Allowance>& found_;
    Diagnostics& complaints_;
    Slice next_line_;
    std::vector<Slice> broken_lines_;
};

bool silence(std::vector<Allowance>& allowances, const Diagnostic& diagnostic) {
    for (const bool is_file_wide : {false, true}) {
        const auto after = std::ranges::upper_bound(
            allowances, std::tuple(diagnostic.span.file, diagnostic.rule, is_file_wide, diagnostic.span.begin), {},
            &Allowance::key);
        if (after == allowances.begin()) {
            continue;
        }
        Allowance& nearest = *(after - 1);
        if (nearest.file == diagnostic.span.file && nearest.rule == diagnostic.rule &&
            nearest.is_file_wide == is_file_wide && (is_file_wide || diagnostic.span.begin <= nearest.covers.end)) {
            return nearest.is_needed = true;
        }
    }
    return false;
}

} // namespace

void apply_allow_comments(const Sources& sources, std::span<const Ast> asts,
                          const std::function<bool(Rule)>& was_checked, Diagnostics& diagnostics) {
    std::vector<Allowance> allowances;
    Diagnostics complaints;
    for (const Ast& ast : asts) {
        AllowReader reader(sources[ast.file], ast, allowances, complaints);
        for (const Comment& comment : ast.comments) {
            reader.read(comment);
        }
    }
    std::ranges::stable_sort(allowances, {}, &Allowance::key);
    const auto is_silenced = [&](const Diagnostic& diagnostic) {
        return silence(allowances, diagnostic) || diagnostic.is_spared;
    };
    std::erase_if(diagnostics, is_silenced);
    for (const Allowance& allowance : allowances) {
        if (!allowance.is_needed && allowance.rule != Rule::UnusedAllow && was_checked(allowance.rule)) {
            report(complaints, Rule::UnusedAllow, {allowance.file, allowance.name},
                   fmt::format("there is no `{}` warning to silence {}", info_of(allowance.rule).name,
                               allowance.is_file_wide ? "in this file" : "here"))
                .with_help("remove it from the comment");
        }
    }
    std::erase_if(complaints, is_silenced);
    append(diagnostics, std::move(complaints));
}

const RuleInfo catalogue::UnusedAllow{
    .name = "unused-allow",
    .phase = Phase::Check,
    .severity = Severity::Warning,
    .summary = "An allow comment that silences nothing",
    .explanation = "The warning is gone, or the comment names a rule that does not exist or cannot be silenced. Left "
                   "there, it could hide a new mistake.",
    .bad = "== start\n"
           "Hello. // plotc: allow empty-text\n",
    .good = "== start\n"
            "Hello.\n",
};

} // namespace plotc
