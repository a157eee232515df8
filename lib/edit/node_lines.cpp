#include "edit/node_lines.hpp"

#include "base/line_index.hpp"
#include "base/unicode.hpp"
#include "edit/proposal.hpp"

namespace plotc::rows {

Slice with_line_end(const SourceFile& file, Slice part) {
    const std::uint32_t end = file.line_at(part.end).end;
    const std::string_view rest = std::string_view(file.text).substr(end);
    return {file.line_at(part.begin).begin, end + (rest.starts_with("\r\n") ? 2U : (rest.empty() ? 0U : 1U))};
}

std::string as_lines_of(const SourceFile& file, std::string_view text, std::string_view indent) {
    const std::string_view line_end = line_end_of(file);
    std::string lines;
    for (std::size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n')) {
        lines.append(text.substr(0, at)).append(line_end);
        text.remove_prefix(at + 1);
        lines.append(text.empty() || text.starts_with('\n') ? "" : indent);
    }
    return lines.append(text);
}

std::string indent_unit(const SourceFile& file, const Ast& ast) {
    const auto statement = std::ranges::find(ast.statements, 1, &Statement::depth);
    const auto item = std::ranges::find(ast.items, 1, &Item::depth);
    const Slice line =
        statement != ast.statements.end() ? statement->line : (item != ast.items.end() ? item->line : Slice());
    return line.empty() ? "    " : std::string(file.view({file.line_at(line.begin).begin, line.begin}));
}

std::optional<NodeLines::Index> NodeLines::statement_on(Slice line) const {
    const std::span<const Statement> own = node_.statements.of(ast.statements);
    const auto found =
        std::ranges::lower_bound(own, line.begin, {}, [](const Statement& one) { return one.line.begin; });
    return found != own.end() && found->line.begin < line.end
               ? std::optional(node_.statements.begin + static_cast<Index>(found - own.begin()))
               : std::nullopt;
}

std::vector<NodeLines::Index> NodeLines::children_of(Index parent) const {
    const Range block = parent == top ? node_.statements : Range{parent + 1, (*this)[parent].block_end};
    std::vector<Index> children;
    for (Index child = block.begin; child < block.end; child = (*this)[child].block_end) {
        children.push_back(child);
    }
    return children;
}

NodeLines::Gap NodeLines::gap_before(Index index) const {
    Index parent = top;
    for (Index above = index; above > node_.statements.begin && parent == top; --above) {
        parent = (*this)[above - 1].block_end > index ? above - 1 : top;
    }
    const std::vector<Index> siblings = children_of(parent);
    return {parent, static_cast<std::size_t>(std::ranges::find(siblings, index) - siblings.begin())};
}

NodeLines::Gap NodeLines::gap_after(Index index) const {
    const Gap before = gap_before(index);
    return {before.parent, before.position + 1};
}

std::optional<NodeLines::Index> NodeLines::closing_link_of(Index parent) const {
    const std::vector<Index> children = children_of(parent);
    const Statement last = children.empty() ? Statement() : (*this)[children.back()];
    return last.body == Body::Jump && last.sigil == Sigil::None && last.guard == Guard::None
               ? std::optional(children.back())
               : std::nullopt;
}

NodeLines::Gap NodeLines::gap_at_end(Index parent) const {
    return {parent, children_of(parent).size() - (closing_link_of(parent) ? 1 : 0)};
}

Slice NodeLines::lines_of(Index index) const {
    return {file.line_at((*this)[index].line.begin).begin,
            file.line_at((*this)[(*this)[index].block_end - 1].line.begin).end};
}

std::string_view NodeLines::indent_of(Index index) const { return take_while(file.view(lines_of(index)), is_blank); }

std::string NodeLines::indent_at(Gap gap) const {
    const std::vector<Index> siblings = children_of(gap.parent);
    if (!siblings.empty()) {
        return std::string(indent_of(siblings.front()));
    }
    return gap.parent == top ? "" : std::string(indent_of(gap.parent)) + indent_unit(file, ast);
}

NodeLines::Gap NodeLines::outside_runs(Gap gap, Sigil sigil, bool looks_down) const {
    const std::vector<Index> siblings = children_of(gap.parent);
    for (; gap.position > 0 && gap.position < siblings.size();
         gap.position = looks_down ? gap.position + 1 : gap.position - 1) {
        const Statement& above = (*this)[siblings[gap.position - 1]];
        const Statement& below = (*this)[siblings[gap.position]];
        const Sigil run = above.body == Body::Order ? Sigil::Random : above.sigil;
        const bool is_in_group = run != Sigil::None && (below.sigil == run || below.body == Body::Separator);
        if (is_in_group ? run == sigil : !continues_chain(below)) {
            break;
        }
    }
    return gap;
}

Edit NodeLines::insertion(Gap gap, std::string_view lines) const {
    const std::vector<Index> siblings = children_of(gap.parent);
    const std::string indent = indent_at(gap);
    const Slice above = gap.position > 0 ? lines_of(siblings[gap.position - 1])
                                         : (gap.parent == top ? node_.line : (*this)[gap.parent].line);
    if (!above.empty()) {
        const std::uint32_t end = file.line_at(above.end).end;
        return edit({end, end}, as_lines_of(file, "\n" + std::string(lines), indent));
    }
    // A cutscene has no header to go below.
    const std::uint32_t at =
        siblings.empty() ? static_cast<std::uint32_t>(file.text.size()) : lines_of(siblings.front()).begin;
    return edit({at, at}, as_lines_of(file, (file.line_at(at).begin == at ? "" : "\n") + std::string(lines) + "\n"));
}

class NodeLines::Removal {
  public:
    Removal(const NodeLines& lines, std::set<Index> gone, std::set<Index> unguarded = {})
        : lines_(lines), gone_(std::move(gone)), unguarded_(std::move(unguarded)) {}

    Edits run() {
        spread(top);
        mend(top, "");
        return std::move(edits_);
    }

  private:
    /// A statement that stays, and what tells its menu or group from the others of its new block.
    struct Survivor {
        Index index;
        Index run;
    };

    bool has_survivor(std::span<const Index> statements) const {
        return std::ranges::any_of(statements, [&](Index one) { return !gone_.contains(one); });
    }

    void spread(Index parent) {
        const std::vector<Index> children = lines_.children_of(parent);
        for (const Index child : children) {
            const Statement& statement = lines_[child];
            spread(child);
            const bool may_be_empty = statement.sigil == Sigil::Option && statement.guard != Guard::Else;
            if (statement.body == Body::Nothing && !may_be_empty && !has_survivor(lines_.children_of(child))) {
                gone_.insert(child);
            }
        }
        for (auto first = children.begin(), stop = first; first != children.end(); first = stop) {
            const Sigil sigil = lines_[*first].sigil;
            stop = std::find_if(first, children.end(), [&](Index one) { return lines_[one].sigil != sigil; });
            if (sigil == Sigil::None || has_survivor({first, stop})) {
                continue;
            }
            if (first != children.begin() && lines_[*(first - 1)].body == Body::Order && sigil == Sigil::Random) {
                gone_.insert(*(first - 1));
            }
            if (stop != children.end() && lines_[*stop].body == Body::Separator) {
                gone_.insert(*stop);
            }
        }
    }

    /// Lists what will stand in the block of `parent`, with the blocks that are lifted into it.
    void gather(Index parent, std::vector<Survivor>& survivors) {
        bool has_head = false;
        Index run = top;
        for (const Index child : lines_.children_of(parent)) {
            const Statement& statement = lines_[child];
            run = run != top && lines_[run].sigil == statement.sigil ? run : child;
            has_head = has_head && continues_chain(statement);
            if (gone_.contains(child)) {
                edits_.push_back(lines_.edit(with_line_end(lines_.file, lines_.lines_of(child)), ""));
                continue;
            }
            const bool is_orphan = continues_chain(statement) && !has_head && statement.body != Body::Broken;
            const bool loses_guard = unguarded_.contains(child) || (is_orphan && statement.guard == Guard::Else);
            has_head = !loses_guard;
            if (loses_guard && statement.body == Body::Nothing) {
                edits_.push_back(lines_.edit(with_line_end(lines_.file, statement.line), ""));
                gather(child, survivors);
                continue;
            }
            if (loses_guard) {
                edits_.push_back(lines_.edit({statement.guard_text.begin, statement.text.begin}, ""));
            } else if (is_orphan) {
                const std::string_view guard = lines_.file.view(statement.guard_text);
                edits_.push_back(lines_.edit(lines_.file.slice_of(guard.substr(guard.find("elif"), 2)), ""));
            }
            survivors.push_back({child, run});
        }
    }

    void mend(Index parent, const std::string& indent) {
        std::vector<Survivor> survivors;
        gather(parent, survivors);
        for (std::size_t i = 0; i < survivors.size(); ++i) {
            const Index index = survivors[i].index;
            const Slice old_indent = lines_.file.slice_of(lines_.indent_of(index));
            const Sigil sigil = lines_[index].sigil;
            const bool would_join = i > 0 && sigil != Sigil::None && lines_[survivors[i - 1].index].sigil == sigil &&
                                    survivors[i - 1].run != survivors[i].run;
            if (would_join) {
                edits_.push_back(
                    lines_.edit({old_indent.begin, old_indent.begin}, as_lines_of(lines_.file, indent + "-\n")));
            }
            const bool is_moved = lines_.file.view(old_indent) != indent && is_lifted(index);
            if (is_moved) {
                edits_.push_back(lines_.edit(old_indent, indent));
            }
            if (lines_[index].block_end > index + 1) {
                const std::string_view inner = lines_.indent_of(index + 1);
                mend(index,
                     is_moved
                         ? indent + std::string(inner.substr(std::min<std::size_t>(old_indent.size(), inner.size())))
                         : std::string(inner));
            }
        }
    }

    /// Whether a guard above it has lost its line. A line that is only indented wrongly is left as it is.
    bool is_lifted(Index index) const {
        for (Index above = lines_.gap_before(index).parent; above != top; above = lines_.gap_before(above).parent) {
            const Span line(lines_.ast.file, with_line_end(lines_.file, lines_[above].line));
            if (std::ranges::count(edits_, line, &Edit::span) > 0) {
                return true;
            }
        }
        return false;
    }

    const NodeLines& lines_;
    std::set<Index> gone_;
    std::set<Index> unguarded_;
    Edits edits_;
};

Edits NodeLines::removal(const std::set<Index>& statements) const { return Removal(*this, statements).run(); }

Edits NodeLines::without_guard(Index index) const { return Removal(*this, {}, {index}).run(); }

} // namespace plotc::rows
