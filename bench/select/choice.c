#include "select/choice.h"

#include "results/units.h"

/* Costs within these factors of each other are a tie, however steady the timings. */
static const double tie_factors[] = {
    [MODEL_MEASURED] = 1.05, [MODEL_INTERPOLATED] = 1.08, [MODEL_EXTRAPOLATED] = 1.15};

void select_choice_free(select_choice *choice)
{
    for (guint i = 0; i < choice->platforms->len; i++) {
        GArray *settings = select_platform_at(choice, i)->settings;
        if (settings) g_array_unref(settings);
    }
    for (guint i = 0; i < choice->candidates->len; i++) {
        g_free(select_candidate_at(choice, i)->costs);
        g_string_free(select_candidate_at(choice, i)->verdict, true);
    }
    g_array_unref(choice->platforms);
    g_array_unref(choice->candidates);
    g_ptr_array_unref(choice->notes);
    g_free(choice);
}

/* Each looks for one of that form or scene, or of any if it is nullptr. */
typedef bool matcher(const benchmark *of, const char *wanted);

static bool is_view(const benchmark *of, const char *form)
{
    return benchmark_is_view(of, form ? form : of->form);
}

static const benchmark *first_in(const results *run, matcher *matches, const char *wanted)
{
    for (guint i = 0; i < run->timed->len; i++)
        if (matches(run->timed->pdata[i], wanted)) return run->timed->pdata[i];
    return nullptr;
}

static const benchmark *first_anywhere(const select_choice *choice, matcher *matches,
                                       const char *wanted)
{
    const benchmark *found = nullptr;
    for (guint i = 0; !found && i < choice->platforms->len; i++)
        found = first_in(select_platform_at(choice, i)->run, matches, wanted);
    return found;
}

static bool choose_form(select_choice *choice, GError **error)
{
    const char *asked = choice->request.form;
    const benchmark *view = first_anywhere(choice, is_view, asked ? asked : "");
    if (!view && asked)
        return kit_bad_input(error, "the results have no timings of fov/<algorithm>+%s", asked);
    if (!view) view = first_anywhere(choice, is_view, nullptr);
    if (view && !asked && *view->form)
        g_ptr_array_add(choice->notes,
                        g_strdup_printf("No plain views were timed, so the costs are "
                                        "those of the form '%s'.",
                                        view->form));
    choice->form = view ? view->form : nullptr;
    return true;
}

/* The name of the user's scene, or RESULTS_CUSTOM_SCENE for several. nullptr unless every platform
 * has one. */
static const char *custom_scene(const select_choice *choice)
{
    const char *name = nullptr;
    for (guint i = 0; i < choice->platforms->len; i++) {
        const results *run = select_platform_at(choice, i)->run;
        if (!first_in(run, benchmark_is_frame, RESULTS_CUSTOM_SCENE)) return nullptr;
        for (guint j = 0; j < run->timed->len; j++) {
            const benchmark *frame = run->timed->pdata[j];
            if (!benchmark_is_frame(frame, RESULTS_CUSTOM_SCENE)) continue;
            name = !name || g_str_equal(name, frame->workload) ? frame->workload
                                                               : RESULTS_CUSTOM_SCENE;
        }
    }
    return name;
}

/* What was asked for, or else the user's own scene, or else views, or else any scene. */
static bool choose_timings(select_choice *choice, GError **error)
{
    const select_request *request = &choice->request;
    const char *custom = custom_scene(choice);
    if (request->scene) {
        choice->scene = request->scene;
        return first_anywhere(choice, benchmark_is_frame, request->scene) ||
               kit_bad_input(error, "the results have no timings of fog/frame/auto/%s",
                             request->scene);
    }
    /* Scenes are timed only as `auto`, which may lie outside an instruction set. */
    if (custom && !request->describes_views && request->variants == UINT32_MAX) {
        choice->scene = custom;
        return true;
    }
    if (!choose_form(choice, error)) return false;
    if (choice->form && custom && isfinite(request->budget_ns))
        g_ptr_array_add(choice->notes,
                        g_strdup("The budget is held against views alone. Leave out the workload "
                                 "and --isa to hold it against whole frames of your own scene."));
    const benchmark *frame = first_anywhere(choice, benchmark_is_frame, custom);
    if (!choice->form && frame) choice->scene = frame->workload;
    return true;
}

static bool survey_platform(select_choice *choice, select_platform *platform, GError **error)
{
    const results *run = platform->run;
    for (fovkit_routine routine = 0; routine < FOVKIT_ROUTINE_COUNT; routine++)
        if (routine != FOVKIT_ROUTINE_VIEW)
            platform->picks[routine] = variants_choose(run, routine, choice->request.variants);
    if (!choice->form && !choice->scene) return true;
    platform->has_say = choice->form ? first_in(run, is_view, choice->form)
                                     : first_in(run, benchmark_is_frame, choice->scene);
    if (!platform->has_say)
        g_ptr_array_add(
            choice->notes,
            g_strdup_printf(
                "%s has no timings of this workload, so it has no say in the algorithm.",
                run->label));
    if (!platform->has_say || choice->scene) return true;
    platform->settings = settings_for(run, &choice->request, choice->form, error);
    return platform->settings;
}

G_GNUC_PRINTF(3, 4)
static void miss(select_candidate *candidate, const results *where, const char *format, ...)
{
    if (candidate->misses++) g_string_append(candidate->verdict, "; ");
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(candidate->verdict, format, arguments);
    va_end(arguments); /* NOLINT(clang-analyzer-security.VAList): it misses C23's va_start */
    if (where) g_string_append_printf(candidate->verdict, " on %s", where->label);
}

static void hold_to_limit(select_candidate *candidate, const results *where, const char *what,
                          double value, double limit, units_text (*unit)(double))
{
    if (value <= limit) return;
    miss(candidate, where, "%s is %s, over the limit of %s", what, unit(value).text,
         unit(limit).text);
    candidate->excess *= value / MAX(limit, 1e-9);
}

static void judge_rules(select_candidate *candidate, const select_request *request)
{
    const fovkit_algorithm_info *info = fovkit_algorithm_describe(candidate->algorithm);
    candidate->barred = !info || info->baseline;
    if (candidate->barred) {
        miss(candidate, nullptr,
             info ? "a baseline that ignores walls" : "a plugin, and not in the library");
        return;
    }
    for (uint32_t promise = 1; promise < 1U << FOVKIT_PROMISE_COUNT; promise <<= 1)
        if (request->needs & ~info->promises & promise)
            miss(candidate, nullptr, "does not promise '%s'", fovkit_promise_name(promise));
    if (!isnan(candidate->error))
        hold_to_limit(candidate, nullptr, "its error", candidate->error, request->max_error,
                      units_percent);
    else if (isfinite(request->max_error))
        miss(candidate, nullptr, "its error was not measured");
}

static void judge_costs(select_candidate *candidate, const select_choice *choice)
{
    const select_request *request = &choice->request;
    spread_mean view = {};
    for (guint i = 0; i < choice->platforms->len; i++) {
        const select_platform *platform = select_platform_at(choice, i);
        const results *where = choice->platforms->len > 1 ? platform->run : nullptr;
        select_cost *cost = &candidate->costs[i];
        cost->missing = "has no say";
        if (!platform->has_say) continue;
        *cost = choice->scene
                    ? select_cost_of_scene(platform->run, request, candidate->name, choice->scene)
                    : select_cost_of(platform->run, request, candidate->name, choice->form,
                                     platform->settings);
        if (cost->missing) {
            candidate->costed = false;
            if (!candidate->barred) miss(candidate, where, "%s", cost->missing);
            continue;
        }
        spread_mean_add(&view, cost->view, 1);
        candidate->basis = MAX(candidate->basis, cost->basis);
        if (candidate->barred) continue;
        hold_to_limit(candidate, where, "its frame at the 99th percentile", cost->frame_p99_ns,
                      request->budget_ns, units_time);
        hold_to_limit(candidate, where, "its memory", cost->bytes, request->max_bytes, units_bytes);
    }
    if (candidate->costed) candidate->view = spread_mean_get(&view);
}

static void add_candidate(select_choice *choice, const char *name, fovkit_algorithm algorithm)
{
    for (guint i = 0; i < choice->candidates->len; i++)
        if (g_str_equal(select_candidate_at(choice, i)->name, name)) return;
    select_candidate added = {.name = name,
                              .algorithm = algorithm,
                              .error = NAN,
                              .costs = g_new0(select_cost, choice->platforms->len),
                              .costed = true,
                              .excess = 1,
                              .verdict = g_string_new(nullptr)};
    for (guint i = 0; i < choice->platforms->len; i++)
        added.error = fmax(added.error, results_error(select_platform_at(choice, i)->run, name));
    judge_rules(&added, &choice->request);
    judge_costs(&added, choice);
    g_array_append_val(choice->candidates, added);
}

static void add_candidates(select_choice *choice)
{
    for (fovkit_algorithm algorithm = 0; algorithm < FOVKIT_ALGORITHM_COUNT; algorithm++)
        add_candidate(choice, fovkit_algorithm_describe(algorithm)->name, algorithm);
    for (guint i = 0; i < choice->platforms->len; i++) {
        const char *name;
        json_t *facts;
        json_object_foreach (
            json_object_get(select_platform_at(choice, i)->run->facts, "algorithms"), name, facts)
            if (g_str_equal(fact_text(facts, "origin"), "plugin"))
                add_candidate(choice, name, FOVKIT_ALGORITHM_COUNT);
    }
}

static int better_first(gconstpointer first, gconstpointer second)
{
    const select_candidate *a = first, *b = second;
    const double keys[][2] = {{a->barred, b->barred},
                              {!a->costed, !b->costed},
                              {a->misses, b->misses},
                              {a->excess, b->excess},
                              {a->view.middle, b->view.middle}};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (keys[i][0] != keys[i][1]) return keys[i][0] < keys[i][1] ? -1 : 1;
    return 0;
}

static void compare_with_winner(select_candidate *other, const select_candidate *winner)
{
    double ratio = other->view.middle / winner->view.middle;
    other->tied = ratio <= tie_factors[MAX(other->basis, winner->basis)] ||
                  other->view.low <= winner->view.high;
    if (other->tied)
        g_string_printf(other->verdict, "a tie: %s the time, which is within the noise",
                        units_ratio(ratio).text);
    else
        g_string_printf(other->verdict, "slower: %s the time", units_ratio(ratio).text);
}

static void crown(select_choice *choice, select_candidate *winner)
{
    choice->winner = winner;
    g_string_assign(winner->verdict, "the fastest that qualifies");
    for (guint i = 1; i < choice->candidates->len; i++) {
        select_candidate *other = select_candidate_at(choice, i);
        if (other->misses) break;
        if (i == 1) choice->runner_up = other;
        compare_with_winner(other, winner);
    }
    bool guessed = false;
    for (guint i = 0; i < choice->platforms->len; i++) {
        select_platform_at(choice, i)->picks[FOVKIT_ROUTINE_VIEW].variant =
            winner->costs[i].variant;
        guessed |= !winner->costs[i].missing && !winner->costs[i].threads_timed;
    }
    if (guessed)
        g_ptr_array_add(
            choice->notes,
            g_strdup_printf(
                "Nothing like this was timed on %d threads, so their gain is extrapolated "
                "from other counts, or taken to be none.",
                choice->request.threads));
}

static bool same_settings(const GArray *first, const GArray *second)
{
    for (guint i = 0; first->len == second->len && i < first->len; i++) {
        const setting *a = &g_array_index(first, setting, i),
                      *b = &g_array_index(second, setting, i);
        if (a->radius != b->radius || (a->map && b->map && !g_str_equal(a->map, b->map)))
            return false;
    }
    return first->len == second->len;
}

static void note_unlike_workloads(select_choice *choice)
{
    const GArray *first = nullptr;
    for (guint i = 0; i < choice->platforms->len; i++) {
        const GArray *settings = select_platform_at(choice, i)->settings;
        if (!first) first = settings;
        if (!settings || same_settings(first, settings)) continue;
        g_ptr_array_add(choice->notes,
                        g_strdup("The platforms were timed on different maps or radii. To "
                                 "cost them all on the same, give --map and --radius."));
        return;
    }
}

static void decide(select_choice *choice)
{
    note_unlike_workloads(choice);
    if (choice->request.needs & FOVKIT_PROMISE_POLYGON && g_strcmp0(choice->form, "") == 0)
        g_ptr_array_add(
            choice->notes,
            g_strdup("The costs are of cells; --form polygon gives those of the polygon."));
    add_candidates(choice);
    g_array_sort(choice->candidates, better_first);
    select_candidate *best = select_candidate_at(choice, 0);
    if (best->misses == 0)
        crown(choice, best);
    else if (best->costed && !best->barred)
        choice->closest = best;
    if (best->costed && best->basis == MODEL_EXTRAPOLATED)
        g_ptr_array_add(choice->notes,
                        g_strdup("The costs are extrapolated: this radius or map lies outside all "
                                 "that was timed. To be sure, run 'fovkit bench' on it."));
}

static bool asks_only_for_kernels(const select_choice *choice)
{
    const select_request *request = &choice->request;
    bool timed = false;
    for (guint i = 0; i < choice->platforms->len; i++)
        timed |= select_platform_at(choice, i)->run->timed->len > 0;
    return timed && choice->candidates->len == 0 && !request->needs && isinf(request->max_error) &&
           isinf(request->budget_ns) && isinf(request->max_bytes);
}

select_choice *select_choose(const GPtrArray *runs, const select_request *request, GError **error)
{
    select_choice *choice = g_new(select_choice, 1);
    *choice = (select_choice){.request = *request,
                              .platforms = g_array_new(false, false, sizeof(select_platform)),
                              .candidates = g_array_new(false, false, sizeof(select_candidate)),
                              .notes = g_ptr_array_new_with_free_func(g_free)};
    for (guint i = 0; i < runs->len; i++) {
        select_platform platform = {.run = runs->pdata[i]};
        results_caveats(platform.run, choice->notes);
        if (!fact_flag(platform.run->facts, "emulated"))
            g_array_append_val(choice->platforms, platform);
    }
    bool surveyed = choose_timings(choice, error);
    for (guint i = 0; surveyed && i < choice->platforms->len; i++)
        surveyed = survey_platform(choice, select_platform_at(choice, i), error);
    if (!surveyed) {
        select_choice_free(choice);
        return nullptr;
    }
    if (choice->form || choice->scene) decide(choice);
    choice->satisfied = choice->winner || asks_only_for_kernels(choice);
    return choice;
}
