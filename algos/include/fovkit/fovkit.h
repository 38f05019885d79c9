/* fovkit: 2D visibility and fog of war. This header includes all the others. */
#ifndef FOVKIT_FOVKIT_H
#define FOVKIT_FOVKIT_H

#include "algorithm.h"
#include "base.h"
#include "context.h"
#include "effects.h"
#include "fog.h"
#include "grid.h"
#include "kernels.h"
#include "polygon.h"
#include "profile.h"
#include "query.h"
#include "render.h"
#include "view.h"
#include "world.h"

#endif
