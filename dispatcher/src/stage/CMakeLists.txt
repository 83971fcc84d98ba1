# The core reaches these files only through its router pointer, so a program that calls none of
# their functions links none of them.
target_sources(touchstone PRIVATE
  explain.c forest.c labels.c layers.c modals.c nodes.c offer.c order.c room.c scenes.c stage.c
  views.c)
