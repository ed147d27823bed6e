# Model-written and model-labelled. It is invented.
playbook: gdpr-notice
readings:
  controller-identity: stated
  controller-contact: stated
  representative: absent
  dpo-contact: stated
  purposes: stated
  legal-basis: stated
  legitimate-interests: short
  recipients: stated
  transfers: absent
  transfer-safeguards: absent
  retention: short
  right-of-access: stated
  right-to-rectification: stated
  right-to-erasure: stated
  right-to-restriction: stated
  right-to-object: stated
  right-to-portability: absent
  withdrawing-consent: stated
  right-to-complain: stated
  duty-to-provide: stated
  automated-decisions: stated
  further-purposes: contradicted
text: |
  HALLORAN & BRISK
  Home, Garden and Kitchen since 1962

  CUSTOMER PRIVACY STATEMENT

  Thank you for shopping with us. This leaflet applies in our nineteen stores, on our website and when you order by telephone. Please keep it with your receipt and guarantee.

  1. About us

  1.1 Halloran & Brisk Stores Limited ("we") is the company responsible for your personal details. Our head office is at Corn Market House, Weir Road, Kilkenny, and Customer Care is on 056 555 0142 from 9 to 5.30, Monday to Saturday.

  1.2 Our Data Protection Officer can be reached at dpo@halloranbrisk.example, or by letter to head office marked for her attention.

  1.3 In this statement, "Hearth Card" means our rewards card, "Easy Pay" means our instalment plan, and "concession" means an independent business trading inside one of our stores. The cafés and key-cutting counters are concessions and have their own statements.

  2. The details we hold

  Depending on how you shop, these may include:
  (a) your name, address, Eircode, telephone number and email;
  (b) what you have bought, returned or put on a gift list;
  (c) room measurements and photographs from a kitchen planning visit;
  (d) your income and bank details, if you apply for Easy Pay;
  (e) recordings of calls to Customer Care; and
  (f) camera footage from our shop floors and car parks.

  3. How we use them

  3.1 To take your order, deliver it, fit it, handle refunds and run your Hearth Card or Easy Pay account. We do this to carry out our contract with you, or to take the steps you ask for before making one.

  3.2 To contact you about a product recall and to keep VAT records. The law requires these of us.

  3.3 To send catalogues, texts and emails about offers, where you have ticked the box to agree. You are free to untick it at any time: reply STOP, use the link in any email or tell a colleague at the till.

  3.4 Certain other handling of your details rests on our legitimate interests or those of other businesses.

  3.5 From time to time we may find new and unrelated uses for details we already hold. We may begin these without letting you know beforehand.

  4. Do you have to tell us?

  You can always buy over the counter without giving your name. For home delivery, an address and telephone number are a condition of the sale, and without them we cannot accept the order. For Easy Pay we are legally bound to see proof of identity, and cannot open an account if you would rather not show it.

  5. Easy Pay applications

  Your application is answered by a computer, with no member of staff involved. It weighs your income against your existing repayments, looks at whether you have missed payments in the past three years, and produces a score. A low score means that you will be turned down or offered a smaller limit, and would need to pay in another way. You may ask for one of our credit team to look at it afresh and hear your side.

  6. Who we pass details to

  We give what is needed to:
  (a) couriers, and the fitters who install kitchens and appliances;
  (b) manufacturers, for guarantee repairs;
  (c) banks, card companies and credit reference agencies;
  (d) the firms that print our catalogue and look after our tills and website; and
  (e) our insurers, the Revenue Commissioners and An Garda Síochána, where appropriate.

  7. Keeping your details

  We hold on to your details for a period of time, after which they are disposed of.

  8. What you can ask of us

  8.1 Call in or write, and you may:
  (a) find out what we have on file about you and receive a copy;
  (b) have a misspelt name, an old address or any other mistake put right;
  (c) have your details taken off our records when we have no good reason to keep them;
  (d) have us put your file on hold, so that it is kept but not used, while a query is settled; and
  (e) tell us that you oppose a particular use, including marketing, and want it to end.

  8.2 We may ask for identification. If you are acting for a relative, please bring a signed note.

  8.3 We hope you will give us the chance to resolve any concern, but you are always entitled to bring it to the Data Protection Commission.

  9. Your Hearth Card

  You earn one point for each euro spent, other than on gift cards, delivery charges and solid fuel. Vouchers are issued in March, July and November and cannot be exchanged for cash. If you lose your card, the service desk will cancel it and move your points to a new one. Two people at the same address may share an account, but remember that each will be able to see the other's purchases, which has spoiled more than one birthday.

  10. Wedding and gift lists

  Anyone who has your list number can see the items on it and the date of your event. Guests are not shown your address. We suggest putting the number on your invitations rather than on social media.

  11. Recycling old appliances

  We take back old electrical goods free of charge when you buy a replacement. Smart televisions, speakers and doorbells can remember passwords, so please restore the factory settings before handing them in. Items left for recycling cannot be given back.

  12. Our website

  Cookies remember what is in your basket and which store you picked for collection. If you block them, the checkout may not work properly. Product reviews appear with your first name and county. Our pages link to manufacturers' manuals and videos, and we are not responsible for what is on their sites.

  13. Shopping safely

  Card payments are scrambled from the moment you tap or type, and our colleagues never see the full number. Be wary of texts that claim to be from us and ask for a redelivery fee, as we do not charge one. Our drivers and fitters carry photo identification and will gladly wait while you ring the store to check. Genuine competitions appear only in our catalogue and on our own website, and we never ask winners to pay for a prize.

  Anything left behind in a trolley or showroom is taken to the service desk. Please be ready to describe it when you call. Unclaimed umbrellas, coats and toys go to a local charity shop at the end of each season.

  Edition 11, September 2024. Printed on recycled paper. An Irish-language version is available at any service desk.
