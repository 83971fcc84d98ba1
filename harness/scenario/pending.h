/* Lets the runner link while the library lacks these. */
#ifdef SCENARIO_PENDING
#include "engine/engines.h"

#include <touchstone/layers.h>

#pragma weak tch_scene_pop
#pragma weak tch_scene_push
#pragma weak tch_scene_replace
#pragma weak tch_layer_set_accelerometer
#pragma weak tch_layer_set_touch
#pragma weak tch_layer_destroy
#pragma weak tch_scene_end_transition
#pragma weak tch_layer_create
#pragma weak tch_accelerate
#pragma weak tch_layer_handler
#pragma weak tch_add_targeted_on
#pragma weak tch_add_standard_on
#pragma weak tch_steal
#pragma weak tch_explain
#pragma weak tch_reach_string
#pragma weak tch_node_set_visible
#pragma weak tch_node_set_parent
#pragma weak tch_node_destroy
#pragma weak tch_modal_open
#pragma weak tch_node_raise
#pragma weak tch_node_set_z
#pragma weak tch_node_set_clip
#pragma weak tch_node_exists
#pragma weak tch_node_create
#pragma weak tch_modal_close
#endif
