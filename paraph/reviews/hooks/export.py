"""A review's part of an audit pack: its report, documents, playbook and findings."""

from paraph.hooks.export import ExportedThread, ExportHooks, PackPart


class ReviewExport(ExportHooks):
    def describe(self, thread: ExportedThread) -> PackPart:
        from paraph.reviews.packing import pack_part  # It loads the playbooks, which is slow.

        return pack_part(thread)
