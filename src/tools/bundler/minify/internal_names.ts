/**
 * Properties that only the engine reads, which a build may rename. A test holds that none is in the
 * public API or belongs to a browser. Nor may one be a key of what a file stores. A name that is
 * missing here only costs a few bytes.
 */
export const INTERNAL_NAMES: readonly string[] = [
  // Of src/core.
  `entities watchers arrays registry queries ecs tracker bulk loans everything selection zero
  runs idLimit markWritten markFields inCells born readers emitters pointers births markQuery
  markRange excluded partial paged moment reserve lent endLoan beginLoan derived restoreEntities
  redefine checkRead addFields initialPages finishInto joinedX joinedY firstRevisionRow
  columnsFor pagesFor drain handles stores holds used places population refuse`,
  // Of src/time.
  `halfPlayed tell runSystems tellTimings wantTimings fingerprint dropAfter turnAt scoreText
  holders countUpTo addTurn offer withinHistory earliest replayOne checkpoints checkpointBytes
  openSave playInputsOf takeBack failedTick doubtful checkStart unrecorded upTo`,
  // Of src/render, and drawing.
  `atlas quads stale paints keepAsPrevious spanX spanY pageCount previousX previousY bitmap
  tables projection freshUpTo added snap flagsSeen copyList withAllCopies usePositions useIds
  moved movedAll setTurnedShape setShape setLayer setFlags setColor setFrame setStyle setEffect
  framesOf pageLength sorter compose interleave hasMoved interpolateX interpolateY frameSize
  sourceTexture naturalCamera exactScale placeInOrder look
  forget bodyLimits widthOf`,
  // Of src/host.
  `dirty interrupt releaseAll polls hasMove listening resync claimed redraw elapse spend catchUp
  announceTick`,
  // Of the engine's own copy of bitecs.
  `componentMap bitflag entityMasks toRemove generationId maxId entityIndex entityComponents
  dirtyQueries versionBits versioning notQueries setObservable getObservable addObservable
  removeObservable queriesHashMap versionShift versionMask entityMask componentCount orMasks
  notMasks hasMasks masks notComponents orComponents allComponents hierarchyQueryCache
  hierarchyActiveRelations hierarchyData entitiesWithRelations aliveCount sparse dense`,
].flatMap((names) => names.split(/\s+/));
