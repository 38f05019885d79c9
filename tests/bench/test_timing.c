/* The harness, with cases that only record what is done to them. */
#include "support/test.h"
#include "timing/interrupt.h"
#include "timing/runner.h"

constexpr int INPUTS = 1000;
constexpr int REPETITIONS = 5;

typedef struct diary {
    bool wrong, broken;
    size_t last_turn; /* the run is interrupted as this turn begins */
    double prepare_ns, run_ns;
    size_t set_ups, tear_downs, checks, runs, prepared_ahead, most_ahead, turns;
    size_t uses[INPUTS];
} diary;

static const diary *last_to_run;

static diary *diary_of(const timing_trial *trial)
{
    return (diary *)trial->of->data;
}

static void spin(double nanoseconds)
{
    for (double start = timing_now(); timing_now() - start < nanoseconds;)
        continue;
}

static bool set_up(timing_trial *trial, GError **error)
{
    diary *kept = *(diary **)trial->state = diary_of(trial);
    kept->set_ups++;
    return !kept->broken || kit_bad_input(error, "broken");
}

static bool check(timing_trial *trial, GError **error)
{
    diary_of(trial)->checks++;
    return !diary_of(trial)->wrong || kit_failed(error, "wrong");
}

static void prepare(void *state, size_t)
{
    diary *kept = *(diary **)state;
    kept->prepared_ahead++;
    kept->most_ahead = MAX(kept->most_ahead, kept->prepared_ahead);
    spin(kept->prepare_ns);
}

static void run(void *state, size_t input)
{
    diary *kept = *(diary **)state;
    kept->runs++;
    kept->uses[input]++;
    kept->prepared_ahead--;
    kept->turns += last_to_run != kept;
    last_to_run = kept;
    if (kept->turns == kept->last_turn) timing_interrupted = 2;
    spin(kept->run_ns);
}

static void tear_down(timing_trial *trial)
{
    diary_of(trial)->tear_downs++;
}

static const timing_steps plain = {sizeof(diary *), set_up, check, nullptr, run, tear_down};
static const timing_steps prepared = {sizeof(diary *), set_up, check, prepare, run, tear_down};

static void add(timing_plan *plan, const char *job, diary *kept, timing_case rest)
{
    rest.suite = "test";
    rest.job = job;
    rest.workload = "load";
    rest.steps = kept->prepare_ns > 0 ? &prepared : &plain;
    rest.data = kept;
    timing_add(plan, &rest);
}

/* The first case is timed thrice, for drift, so each plan begins with one that nobody looks at. */
static timing_plan *new_plan(const char *filter)
{
    static diary first;
    g_autoptr(GArray) threads = g_array_new(false, false, sizeof(int32_t));
    timing_plan *plan = timing_plan_new(filter, threads, 0, nullptr);
    add(plan, "first", &first, (timing_case){});
    return plan;
}

static bool run_plan(timing_plan *plan, timing_drift *drift)
{
    return timing_run(plan, &(timing_pace){REPETITIONS, 1e4, 1e6}, drift, nullptr);
}

static const timing_entry *entry(const timing_plan *plan, guint index)
{
    return plan->entries->pdata[index];
}

static double counter(const timing_entry *of, const char *name)
{
    return json_number_value(json_object_get(of->counters, name));
}

static void a_wrong_case_is_never_run_but_a_wrong_peer_is(void **)
{
    diary ours = {.wrong = true}, theirs = {.wrong = true};
    g_autoptr(timing_plan) plan = new_plan(nullptr);
    add(plan, "job", &ours, (timing_case){.variant = FOVKIT_VARIANT_PORTABLE});
    add(plan, "job", &theirs, (timing_case){.peer = "other"});
    timing_drift drift;
    assert_true(run_plan(plan, &drift));
    assert_string_equal(drift.name, "test/first/auto/load");

    assert_string_equal(entry(plan, 1)->name, "test/job/portable/load");
    assert_string_equal(entry(plan, 1)->failure, "wrong");
    assert_int_equal(ours.runs, 0);
    assert_int_equal(ours.tear_downs, 1);
    assert_int_equal(entry(plan, 1)->times->len, 0);

    assert_null(entry(plan, 2)->failure);
    assert_int_equal(entry(plan, 2)->times->len, REPETITIONS);
    assert_true(counter(entry(plan, 2), "differs") == 1);
}

static void the_filter_skips_all_the_work(void **)
{
    diary left_out = {};
    g_autoptr(timing_plan) plan = new_plan("first");
    add(plan, "job", &left_out, (timing_case){});
    assert_true(run_plan(plan, &(timing_drift){}));
    assert_int_equal(left_out.set_ups + left_out.checks + left_out.runs, 0);
}

static void every_input_is_timed_and_a_group_takes_turns(void **)
{
    diary fast = {}, slow = {.run_ns = 5000};
    g_autoptr(timing_plan) plan = new_plan(nullptr);
    add(plan, "job", &fast, (timing_case){.inputs = INPUTS});
    add(plan, "job", &slow, (timing_case){.inputs = INPUTS, .threads = 2});
    assert_true(run_plan(plan, &(timing_drift){}));

    assert_string_equal(entry(plan, 2)->name, "test/job/auto/load/threads:2");
    assert_true(counter(entry(plan, 2), "sliced") == 1);
    for (guint i = 1; i <= 2; i++)
        assert_int_equal(entry(plan, i)->calls * REPETITIONS % INPUTS, 0);
    for (size_t input = 0; input < INPUTS; input++)
        assert_true(fast.uses[input] > 0 && slow.uses[input] > 0);
    assert_int_equal(fast.turns, 1 + REPETITIONS);
}

static void the_same_work_is_checked_for_each_case_and_timed_once(void **)
{
    diary first = {}, second = {.wrong = true}, other = {};
    g_autoptr(timing_plan) plan = new_plan(nullptr);
    add(plan, "a", &first, (timing_case){.peer = "peer", .group = "all", .same_work = &first});
    add(plan, "b", &second, (timing_case){.peer = "peer", .group = "all", .same_work = &first});
    add(plan, "c", &other, (timing_case){.peer = "peer", .group = "all", .same_work = &other});
    assert_true(run_plan(plan, &(timing_drift){}));
    assert_true(first.runs > 0 && second.runs == 0 && other.runs > 0);
    assert_true(counter(entry(plan, 1), "differs") == 0 && counter(entry(plan, 2), "differs") == 1);
    assert_int_equal(entry(plan, 2)->times->len, REPETITIONS);
    assert_memory_equal(entry(plan, 2)->times->data, entry(plan, 1)->times->data,
                        REPETITIONS * sizeof(shim_time));
}

/* The median of many calls, and a twentyfold margin, keep a busy machine from mattering. */
static void preparation_is_not_timed(void **)
{
    diary kept = {.prepare_ns = 200e3};
    g_autoptr(timing_plan) plan = new_plan(nullptr);
    add(plan, "job", &kept, (timing_case){.inputs = 20, .ahead = 3, .ticks = 101});
    assert_true(run_plan(plan, &(timing_drift){}));
    assert_int_equal(kept.most_ahead, 3);
    assert_int_equal(kept.prepared_ahead, 0);
    assert_in_range(counter(entry(plan, 1), "p50_ns"), 1, 10000);
    assert_true(counter(entry(plan, 1), "p99_ns") <= counter(entry(plan, 1), "worst_ns"));
    double fastest = G_MAXDOUBLE;
    for (guint i = 0; i < REPETITIONS; i++)
        fastest = MIN(fastest, g_array_index(entry(plan, 1)->times, shim_time, i).wall);
    assert_true(fastest < 10000);
}

static void a_failed_set_up_ends_the_run_tidily(void **)
{
    diary sound = {}, broken = {.broken = true};
    g_autoptr(timing_plan) plan = new_plan(nullptr);
    add(plan, "job", &sound, (timing_case){});
    add(plan, "job", &broken, (timing_case){.peer = "other"});
    assert_false(run_plan(plan, &(timing_drift){}));
    assert_int_equal(sound.tear_downs, 1);
    assert_int_equal(broken.tear_downs, 1);
}

static void an_interruption_keeps_what_has_met_every_input(void **)
{
    /* The first turn is for calibration, so the fifth is the fourth repetition. Of three groups,
     * the second runs last. */
    diary cut = {.last_turn = 5}, slow = {.run_ns = 5000}, later = {};
    g_autoptr(timing_plan) plan = new_plan(nullptr);
    add(plan, "later", &later, (timing_case){});
    add(plan, "cut", &cut, (timing_case){.inputs = INPUTS});
    add(plan, "cut", &slow, (timing_case){.inputs = INPUTS, .peer = "slow"});
    timing_drift drift;
    assert_true(run_plan(plan, &drift));
    timing_interrupted = 0;
    assert_null(drift.name);
    assert_int_equal(entry(plan, 0)->times->len, REPETITIONS);
    assert_int_equal(entry(plan, 2)->times->len, 3);
    assert_int_equal(entry(plan, 3)->times->len, 0);
    assert_int_equal(later.set_ups, 0);
}

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_case_is_never_run_but_a_wrong_peer_is),
        cmocka_unit_test(the_filter_skips_all_the_work),
        cmocka_unit_test(every_input_is_timed_and_a_group_takes_turns),
        cmocka_unit_test(the_same_work_is_checked_for_each_case_and_timed_once),
        cmocka_unit_test(preparation_is_not_timed),
        cmocka_unit_test(a_failed_set_up_ends_the_run_tidily),
        cmocka_unit_test(an_interruption_keeps_what_has_met_every_input),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
