"""Gathers many summaries from folders and files of rows, with whatever lies beside them."""

import sys
from collections import defaultdict
from pathlib import Path

from robo_cli.corpus.files import gather, read_references
from robo_cli.corpus.layouts.jsonl import documents_of
from robo_cli.corpus.outside import fields, names
from robo_cli.corpus.outside.rows import read_rows
from robo_cli.corpus.outside.spool import Spool
from robo_cli.corpus.outside.task import Inputs
from robo_cli.corpus.records import Record
from robo_cli.documents import read_document
from robo_cli.documents.decoding import without_controls
from robo_cli.documents.model import Document
from robo_cli.errors import RoboError, listing, notice

Places = dict[str, int]  # in the spool, by cluster


class Submissions:
    """What the files hold, under the names that they give. Folders wait for `read_folders`."""

    def __init__(self, inputs: Inputs) -> None:
        self.inputs = inputs
        self.spool = Spool()
        self.summaries = defaultdict[str, Places](dict)  # by system
        self.ratings = defaultdict[str, dict[int, float]](dict)  # by name, then by summary's place
        self.references: Places = {}
        self.documents: Places = {}
        self.splits: dict[str, str] = {}  # by cluster, where a row names one
        self.named: set[str] = set()  # The other systems have no ids, so their rows are numbered.
        self.fields: dict[Path, fields.Fields] = {}  # those of each file's first row
        self.labels = dict(names.labelled(inputs.summaries))
        for label, path in self.labels.items():
            if not path.is_dir():
                self._read_rows(label, path)
        for path in inputs.references:
            self._read_references(path)
        for path in inputs.sources:
            self._read_sources(path)

    def read_folders(self, known: names.Names) -> None:
        for label, folder in self.labels.items():
            if not folder.is_dir():
                continue
            systems = names.systems_in(folder, known)
            for suffix, files in systems.items():
                system = self._system(label, suffix if len(systems) > 1 else None)
                self.named.add(system)
                for name, file in files.items():
                    text = ""  # A file of no cluster is only named in a notice.
                    if name in known.ids:
                        text = read_document(file, file.name, self.inputs.encoding).text
                    self.summaries[system][name] = self.spool.put(text)

    def _system(self, label: str, own_name: str | None) -> str:
        return f"{label}: {own_name}" if own_name and len(self.labels) > 1 else own_name or label

    def _read_rows(self, label: str, path: Path) -> None:
        keys, chosen = None, None
        for row in read_rows(path, self.inputs.encoding):
            # SacreROUGE lists the references among its systems.
            if row.fields.get("summarizer_type") == "reference":
                continue
            if chosen is None or row.fields.keys() != keys:
                keys, chosen = row.fields.keys(), fields.fields_of(row, self.inputs)
                first = self.fields.setdefault(path, chosen).summaries
                if chosen.summaries != first:
                    both = *first, *chosen.summaries
                    raise fields.which(row.where, both, "the summary to score", "--column")
            self._read_row(row, chosen, label)
        if chosen is None:
            raise RoboError(f"{path} holds no summary")

    def _read_row(self, row: Record, chosen: fields.Fields, label: str) -> None:
        own_id = row.own_id
        own_name = row.label("system", "summarizer_id")
        for key in chosen.summaries:
            parts = (own_name, key) if len(chosen.summaries) > 1 else (own_name,)
            system = self._system(label, " ".join(filter(None, parts)))
            if row.fields[key] is None:
                raise RoboError(f'{row.where}: {key} is null; an empty summary is written ""')
            places = self.summaries[system]
            cluster = own_id or str(len(places) + 1)
            if own_id:
                self.named.add(system)
            if cluster in places:
                raise RoboError(f"{row.where}: {system} has a second summary for {cluster}")
            place = places[cluster] = self.spool.put(without_controls(row.text(row.fields[key])))
            for name in self.inputs.given:
                self.ratings[name][place] = fields.rating(row, name)
        self._note_split(cluster, row)
        references = tuple(text for key in chosen.references for text in row.texts(key))
        self._keep(self.references, cluster, references, "references", row)
        if chosen.source:
            self._keep(self.documents, cluster, documents_of(row, chosen.source), "sources", row)

    def _note_split(self, cluster: str, row: Record) -> None:
        if row.fields.get("split"):
            self.splits[cluster] = sys.intern(row.split)

    def _keep(
        self,
        places: Places,
        cluster: str,
        texts: tuple[str, ...] | tuple[Document, ...],
        kind: str,
        row: Record,
    ) -> None:
        """Every system's row may repeat a cluster's references and sources."""
        if not texts:
            return
        if cluster not in places:
            places[cluster] = self.spool.put(texts)
        elif sorted(self.spool.get(places[cluster])) != sorted(texts):
            raise RoboError(f"{row.where}: {cluster} had other {kind} on an earlier row")

    def _add(self, places: Places, cluster: str, texts: tuple[object, ...]) -> None:
        if texts:
            earlier = self.spool.get(places[cluster]) if cluster in places else ()
            places[cluster] = self.spool.put(earlier + texts)

    def _read_references(self, path: Path) -> None:
        if path.is_dir():
            for entry in names.entries_in(path):
                files = names.files_in(entry) if entry.is_dir() else [entry]
                texts = read_references(files, self.inputs.encoding)
                self._add(self.references, names.cluster_named_by(entry), texts)
            return
        for row in read_rows(path, self.inputs.encoding):
            keys = fields.reference_fields(row, self.inputs)
            if row.number == 1 and keys:
                notice(f"{path}: the references are in {listing(keys)}")
            texts = tuple(text for key in keys for text in row.texts(key))
            self._add(self.references, row.id, texts)
            self._note_split(row.id, row)

    def _read_sources(self, path: Path) -> None:
        if path.is_dir():
            for entry in names.entries_in(path):
                documents = tuple(
                    d for d in gather([entry], self.inputs.encoding) if d.text.strip()
                )
                self._add(self.documents, names.cluster_named_by(entry), documents)
            return
        for row in read_rows(path, self.inputs.encoding):
            if key := fields.source_field(row, self.inputs):
                if row.number == 1:
                    notice(f"{path}: the sources are in {key}")
                self._add(self.documents, row.id, documents_of(row, key))
